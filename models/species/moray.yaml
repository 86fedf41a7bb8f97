# A moray eel. By day it lurks against a rock, gaping to breathe, and snaps at what comes too near. At night it roams.
name: moray
tags: [fish, hunter, client]

body:
  length: 0.75
  colour: "#3e461e"
  variety: 0.1
  motion: wriggle
  gait: {sway: 0.055, head_sway: 0.03, waves: 1.6, tilt: 35, stiff: 0.05}
  mouth: {hinge: [0.075, -0.004], gape: 36, ajar: 0.2, pant: 0.4, breath: 2.4, gills: 0.11, colour: "#907460"}
  eye: {at: [0.027, 0.008], radius: 0.004, colour: "#a0a488"}
  sculpt:
    belly_line: [-0.3, -0.4, -0.8, -1.2]
    belly_blur: 0.5
    mottle: 0.22
    pieces:
      - name: trunk
        sections: # along, top, bottom, width
          - [0.003, 0.005, -0.004, 0.011]
          - [0.018, 0.012, -0.005, 0.02]
          - [0.038, 0.021, -0.006, 0.03]
          - [0.062, 0.035, -0.008, 0.041]
          - [0.095, 0.041, -0.032, 0.051]
          - [0.15, 0.037, -0.037, 0.05]
          - [0.3, 0.033, -0.034, 0.044]
          - [0.5, 0.029, -0.029, 0.036]
          - [0.7, 0.022, -0.022, 0.025]
          - [0.88, 0.013, -0.013, 0.013]
          - [0.985, 0.003, -0.003, 0.004]
      - {name: jaw, moves_as: jaw, sections: [[0.004, -0.003, -0.009, 0.008], [0.02, -0.003, -0.013, 0.016], [0.05, -0.002, -0.023, 0.034], [0.11, -0.002, -0.033, 0.044]]}
      - name: fin # one ribbon, along its back and round its tail
        join: 0.002
        colour: "#303818"
        under: "#303818"
        sections: [[0.1, 0.038, 0.0, 0.005], [0.16, 0.054, -0.01, 0.007], [0.3, 0.06, -0.02, 0.007], [0.45, 0.056, -0.036, 0.006], [0.6, 0.048, -0.042, 0.006], [0.8, 0.034, -0.031, 0.005], [0.94, 0.017, -0.016, 0.003], [0.998, 0.004, -0.004, 0.002]]
      - {name: upper_tooth, join: 0, thickness: 0.6, colour: "#c8c4b0", under: "#c8c4b0", rim: "#c8c4b0", repeat: [5, 0.008, -0.0002, 0.0015], ribs: [[0.006, -0.001, 0.0025, 0.0026], [0.008, -0.0075, 0.0026, 0.0006]]}
      - {name: lower_tooth, moves_as: jaw, join: 0, thickness: 0.6, colour: "#c8c4b0", under: "#c8c4b0", rim: "#c8c4b0", repeat: [4, 0.008, 0, 0.0015], ribs: [[0.009, -0.006, 0.0025, 0.0026], [0.011, 0.0, 0.0026, 0.0006]]}
    dapples:
      - {pattern: clouds, colour: "#84863c", size: 0.014, width: 0.42, opacity: 0.55, pieces: [trunk, jaw]}
      - {colour: "#242812", size: 0.007, width: 0.5, opacity: 0.7, along: [0.03, 0.16], pieces: [trunk, jaw, fin]}
      - {colour: "#242812", size: 0.014, width: 0.58, opacity: 0.8, along: [0.16, 2], pieces: [trunk, fin]}
  skin:
    flank: "#5a6026"
    belly: "#8c8848"
    shine: 0.3
    brushwork:
      - {colour: "#98a050", points: [[0.12, 0.045], [0.17, 0.055], [0.3, 0.06], [0.45, 0.056], [0.6, 0.048], [0.8, 0.034], [0.94, 0.017], [1.0, 0.003]], width: 0.005, soft: 0.002, opacity: 0.7} # the edge of its fin
      - {colour: "#12140a", points: [[0.122, 0.002], [0.129, 0.005], [0.135, 0.0], [0.128, -0.005]], soft: 0.002} # the gill opening
      - {colour: "#40461c", points: [[0.07, -0.012], [0.095, -0.012], [0.12, -0.01]], width: 0.0012, opacity: 0.6, repeat: [3, 0.002, -0.005]} # folds in its throat

swim: {speed: 0.15, min_speed: 0.0, max_speed: 0.8, acceleration: 2, turn_rate: 110, pitch_rate: 50, max_pitch: 24, bank: 8, drift: 0.05, girth: 0.1}
eyes: {range: 0.8, field_of_view: 260}
reaction_time: 0.1
life: {hungry_in: 400, tires_in: 3, decays_in: 90}
diet: {eats: [fish], largest: 0.16, meal: 0.9, confused_by: 60}
traits: {aggression: [0.5, 0.9]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: tempted, see: prey, steer: toward_nearest, weight: 0.1}
      - {name: visitor, steer: as_steered, speed: 0.4}
    act: bite

  - name: hunt
    when: {all: [{above: [hunger, 0.6]}, {not: tired}, {not: resting}, {below: [height, 0.4]}, {sees: {all: [prey, {within: 0.6}]}}]}
    rules:
      - {name: strike, see: {all: [prey, {within: 0.6}]}, steer: chase_nearest, weight: 2, speed: 0.8}
      - {name: hunt_scenery, steer: {avoid_obstacles: 0.3}}
    act: bite
    rest: 10

  - name: lurk
    when: {all: [{above: [light, 0.3]}, {below: [height, 0.2]}, {near_scenery: {tag: rock, within: 0.32}}]}
    lasts: 36
    rest: 40
    rules:
      - {name: lie_still, steer: set_speed, speed: 0.0, weight: 200}
      - {name: face_out, steer: {away_from_scenery: {tag: rock, within: 0.6}}}
      - {name: face_the_open, steer: {follow_path: [[0.49, 0.1, 0.25], [0.51, 0.1, 0.25]]}, weight: 0.8}

  - name: prowl
    rules:
      - {name: to_a_rock, when: {all: [{not: resting}, {above: [light, 0.3]}]}, steer: {toward_scenery: {tag: rock, within: 6}}, weight: 1.5}
      - {name: round, steer: {follow_path: [[0.35, 0.18, 0.3], [0.65, 0.18, 0.3], [0.65, 0.15, 0.55], [0.35, 0.15, 0.55]]}, weight: 0.8}
      - {name: low, steer: {keep_height: [0.04, 0.12]}, weight: 2}
      - {name: climb_over, when: {obstacle_ahead: 0.5}, steer: {keep_height: [0.45, 0.6]}, weight: 3}
      - {name: wander, steer: {wander: 4.0}, weight: 0.4}
      - {name: walls, steer: {away_from_walls: 0.7}, weight: 4}
      - {name: scenery, steer: {avoid_obstacles: 0.3}, weight: 2.5}
