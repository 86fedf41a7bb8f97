# A model ship that sails round the surface, and sinks when it has taken enough torpedoes.
name: ship
tags: [vessel]

body:
  length: 0.9
  colour: "#59636b"
  variety: 0
  motion: rigid
  profile:
    trunk: 0.95
    height: [0.1, 0.19, 0.2, 0.2, 0.2, 0.18, 0.08]
    width: [0.0, 0.14, 0.2, 0.21, 0.21, 0.19, 0.13]
  fins:
    anal: {at: 0.86, base: 0.08, reach: 0.045, sweep: 0.06, fullness: 1}
  eye: null
  limbs:
    - {points: [[0.5, 0.08, 0], [0.51, 0.16, 0], [0.52, 0.24, 0]], radius: [0.04, 0.04, 0.04], count: 1}
  skin: {flank: "#30363b", belly: "#a52a1d", fins: "#b08d3c", shine: 0.1, fin_opacity: 1.0}

swim: {speed: 0.22, turn_rate: 30, medium: surface, drift: 0.3}
life: {heals_in: 300, decays_in: 45, reborn_in: 10}

goals:
  - name: sail
    rules:
      - {name: course, steer: {follow_path: [[0.2, 1, 0.55], [0.8, 1, 0.55], [0.8, 1, 0.8], [0.2, 1, 0.8]]}}
      - {name: scenery, steer: {avoid_obstacles: 0.8}, weight: 2}
