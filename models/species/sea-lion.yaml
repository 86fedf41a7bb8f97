# A California sea lion. It sprints down through the school until it is out of breath, and then goes up for air.
name: sea-lion
tags: [mammal, hunter]

body:
  length: 1.0
  colour: "#3a2a1e"
  variety: 0.06
  motion: row
  gait: {sway: 0.045, head_sway: 0.008, stiff: 0.3, bend: 0.7, lift: 34, waves: 0.3, shoulder: [-0.055, 0.075], span: 0.26}
  mouth: {hinge: [0.085, 0.004], gape: 32, pant: 0, colour: "#84484a"}
  eye: {at: [0.062, 0.041], radius: 0.0085, colour: "#1c120c"}
  sculpt:
    belly_line: [0.0, -0.1, -0.2, -0.5, -0.6, -0.8]
    belly_blur: 0.6
    mottle: 0.16
    pieces:
      - name: trunk
        sections: # along, top, bottom, width
          - [0.005, 0.032, 0.01, 0.03]
          - [0.02, 0.039, 0.004, 0.046]
          - [0.042, 0.047, 0.003, 0.054]
          - [0.066, 0.063, 0.0, 0.074]
          - [0.1, 0.073, -0.016, 0.092]
          - [0.155, 0.069, -0.034, 0.098]
          - [0.23, 0.07, -0.06, 0.12]
          - [0.33, 0.079, -0.088, 0.16]
          - [0.44, 0.082, -0.092, 0.17]
          - [0.56, 0.072, -0.077, 0.15]
          - [0.68, 0.055, -0.056, 0.118]
          - [0.78, 0.03, -0.032, 0.082]
          - [0.83, 0.014, -0.012, 0.04]
          - [0.865, 0.006, -0.002, 0.012]
      - name: jaw
        moves_as: jaw
        sections: [[0.014, 0.009, -0.003, 0.024], [0.032, 0.011, -0.009, 0.04], [0.065, 0.013, -0.016, 0.062], [0.125, 0.01, -0.024, 0.07]]
      - {name: ear, side: [0.042, 0.052], join: 0.003, colour: "#2c2018", under: "#2c2018", sections: [[0.098, 0.039, 0.029, 0.008], [0.11, 0.039, 0.03, 0.007], [0.124, 0.035, 0.032, 0.003]]}
      - {name: whisker, join: 0, thickness: 0.4, colour: "#9c8c70", under: "#9c8c70", rim: "#9c8c70", ribs: [[0.012, 0.022, 0.014, 0.0012], [0.024, 0.023, 0.036, 0.0012], [0.05, 0.02, 0.054, 0.0006]], repeat: [2, 0.004, -0.004, 0.001]}
      - {name: low_whisker, join: 0, thickness: 0.4, colour: "#9c8c70", under: "#9c8c70", rim: "#9c8c70", ribs: [[0.013, 0.015, 0.014, 0.0012], [0.026, 0.006, 0.036, 0.0012], [0.052, -0.016, 0.052, 0.0006]], repeat: [2, 0.008, 0.002, 0.002]}
      - name: fore_flipper
        moves_as: flipper
        thickness: 0.2
        join: 0.02
        under: "#30241c"
        ribs: [[0.315, -0.04, 0.05, 0.12], [0.335, -0.072, 0.095, 0.095], [0.36, -0.108, 0.14, 0.1], [0.415, -0.148, 0.195, 0.08], [0.49, -0.18, 0.24, 0.046], [0.55, -0.194, 0.262, 0.016]]
      - name: hind_flipper
        thickness: 0.1
        join: 0.012
        colour: "#2a2019"
        under: "#2a2019"
        ribs: [[0.75, -0.002, 0.012, 0.085], [0.785, -0.016, 0.032, 0.13], [0.825, -0.032, 0.054, 0.16], [0.885, -0.052, 0.08, 0.105], [0.965, -0.072, 0.106, 0.035]]
    dapples:
      - {pattern: clouds, colour: "#33241a", size: 0.05, width: 0.4, opacity: 0.3, along: [0.1, 2]}
  skin:
    flank: "#5e4630"
    belly: "#96784f"
    fins: "#2a2019"
    shine: 0.12
    wetness: 0.2
    brushwork:
      - {colour: "#a88c68", points: [[0.004, 0.02], [0.025, 0.028], [0.045, 0.015], [0.03, -0.008], [0.005, -0.002]], soft: 0.01, opacity: 0.7} # the muzzle
      - {colour: "#14100e", points: [[-0.006, 0.036], [0.01, 0.034], [0.009, 0.024], [0.002, 0.015], [-0.006, 0.016]], soft: 0.0015} # the nose
      - {colour: "#120e0c", points: [[0.9, -0.046], [0.95, -0.056], [1.0, -0.064]], width: 0.003, opacity: 0.7, repeat: [4, -0.006, 0.01]} # toes

swim: {speed: 0.55, min_speed: 0.25, max_speed: 1.8, acceleration: 2, turn_rate: 130, pitch_rate: 100, max_pitch: 60, bank: 75, drift: 0.2, girth: 0.2, coasting: {every: 2.6, glide: 1.4, swing: 0.3}}
eyes: {range: 2.5, field_of_view: 280}
reaction_time: 0.1
life: {hungry_in: 70, tires_in: 5, decays_in: 90}
diet: {eats: [schooling], largest: 0.15, meal: 0.6, confused_by: 300}
traits: {aggression: [0.6, 1.0], twistedness: [0.8, 1.3]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: tempted, see: prey, steer: toward_nearest, weight: 0.1}
      - {name: visitor, steer: as_steered, speed: 0.7}
    act: bite

  # Its stamina is its breath. It stays at the top until it has all of it back.
  - name: breathe
    when: tired
    rules:
      - {name: rise, steer: {keep_height: [0.97, 1.0]}, weight: 2}
      - {name: loll, steer: {follow_path: [[0.3, 0.97, 0.42], [0.7, 0.97, 0.42], [0.7, 0.97, 0.72], [0.3, 0.97, 0.72]]}}
      - {name: rise_scenery, steer: {avoid_obstacles: 0.6}, weight: 2}

  - name: avoid_wall
    when: {all: [{near_wall: 0.3}, {below: [height, 0.8]}]}
    rules:
      - {name: turn_back, steer: {away_from_walls: 0.9}}

  - name: hunt
    when: {all: [{above: [hunger, 0.5]}, {not: resting}, {sees: {all: [prey, {within: 0.9}]}}]}
    rules:
      - {name: chase, see: {all: [prey, {within: 0.9}]}, steer: chase_nearest, weight: 2, speed: 1.5}
      - {name: hunt_walls, steer: {away_from_walls: 1.1}, weight: 4}
    act: bite
    rest: 10

  - name: dive
    rules:
      - {name: plunge, see: prey, steer: toward_centre, weight: 1.5}
      - {name: follow_through, steer: straight_on, weight: 1.5}
      - {name: down, steer: {keep_height: [0.25, 0.65]}}
      - {name: press_on, steer: set_speed, speed: 0.69, weight: 60}
      - {name: sprint, when: {at_least: {count: 20, see: {all: [prey, {within: 0.5}]}}}, steer: set_speed, speed: 1.3, weight: 60}
      - {name: twist, steer: {wander: 2.0}, weight: 0.5}
      - {name: walls, steer: {away_from_walls: 1.1}, weight: 6}
      - {name: scenery, steer: {avoid_obstacles: 0.9}, weight: 3}
