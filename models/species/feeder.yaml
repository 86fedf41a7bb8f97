# A buoy that drifts along the surface by the glass, above the picture, and scatters flakes.
name: feeder

body:
  length: 0.1
  colour: "#8a9288"
  variety: 0
  motion: rigid
  profile:
    trunk: 1.0
    height: [0.0, 0.24, 0.3, 0.24, 0.0]
    width: [0.0, 0.5, 0.62, 0.5, 0.0]
  fins: {}
  eye: null
  limbs:
    - {points: [[0.5, -0.1, 0], [0.5, -0.2, 0], [0.5, -0.3, 0]], radius: [0.09, 0.05, 0.07], count: 1}
    - {points: [[0.5, 0.1, 0], [0.5, 2.0, 0], [0.5, 4.0, 0]], radius: [0.014, 0.014, 0.014], count: 1} # its line
  skin: {flank: "#6c7670", belly: "#4a5450", fins: "#5a6468", shine: 0.1, fin_opacity: 1.0}

swim: {speed: 0.08, turn_rate: 90, medium: surface}

goals:
  - name: feed
    rules:
      - {name: round, steer: {follow_path: [[0.3, 1, 0.05], [0.7, 1, 0.05]]}}
    act: {release: {species: flake, count: 40}}
    rest: 20
