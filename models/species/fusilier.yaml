# A blue fish with a yellow back and tail, which streams over the reef in schools.
name: fusilier
behaves_like: sardine # resized to its own length

body:
  length: 0.075
  colour: "#f0d020"
  variety: 0.2
  profile:
    trunk: 0.8
    height: [0.025, 0.17, 0.235, 0.24, 0.2, 0.13, 0.06]
    width: [0.015, 0.08, 0.105, 0.1, 0.08, 0.045, 0.015]
  fins:
    caudal: {upper: 0.14, lower: 0.14, fork: 0.85}
    dorsal: {at: 0.28, base: 0.42, reach: 0.045, sweep: 0.12, fullness: -0.1}
    anal: {at: 0.54, base: 0.18, reach: 0.03, sweep: 0.05}
    pelvic: {at: 0.3, base: 0.04, reach: 0.05, sweep: 0.07}
    pectoral: {at: 0.21, base: 0.04, reach: 0.08, sweep: 0.13}
  skin:
    flank: "#205cb4"
    belly: "#6c8cb4"
    fins: "#b89c20"
    shine: 0.18
    wetness: 0.3
    fin_opacity: 0.9
    brushwork:
      - {colour: "#24589c", points: [[-0.02, 0.0], [0.02, 0.09], [0.3, 0.14], [0.34, 0.1], [0.2, 0.0]], soft: 0.03}
      - {colour: "#ac9420", points: [[0.26, 0.15], [0.33, 0.05], [0.55, 0.02], [0.8, -0.04], [0.84, 0.06], [0.6, 0.16]], soft: 0.015}
