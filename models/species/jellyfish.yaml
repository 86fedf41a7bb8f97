# A sea nettle, which pulses and drifts.
name: jellyfish

body:
  length: 0.2
  colour: "#ffa640"
  variety: 0.3
  motion: pulse
  profile:
    trunk: 0.5
    height: [0.0, 0.66, 0.9, 1.0, 0.96]
    width: [0.0, 0.66, 0.9, 1.0, 0.96]
  fins: {}
  eye: null
  limbs:
    - {points: [[0.3, 0.07, 0], [1.1, 0.13, 0.03], [2.2, 0.06, 0]], radius: [0.06, 0.055, 0.005], count: 4}
    - {points: [[0.48, 0.46, 0], [1.4, 0.4, 0], [2.6, 0.3, 0]], radius: [0.009, 0.007, 0.003], count: 14}
  skin:
    flank: "#ffb866"
    belly: "#ffa640"
    fins: "#ffb896"
    shine: 0.2
    opacity: 0.55
    fin_opacity: 0.45
    marks:
      - {pattern: stripes, colour: "#d9581e", count: 7, width: 0.3, along: [0.02, 0.52]}

swim: {speed: 0.035, turn_rate: 15, max_pitch: 70, beat: 0.45, pulse: 0.9, sink: 0.004}

goals:
  - name: drift
    rules:
      - {name: wander, steer: {wander: 20.0}, weight: 0.5}
      - {name: upstream, steer: into_current, weight: 0.1}
      - {name: height, steer: {keep_height: [0.45, 0.8]}}
      - {name: walls, steer: {away_from_walls: 0.6}, weight: 3}
      - {name: scenery, steer: {avoid_obstacles: 0.4}, weight: 2}
