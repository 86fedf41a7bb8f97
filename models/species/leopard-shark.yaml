# A leopard shark. It winds along just over the sand in loose company, and is no danger to the fish above it.
name: leopard-shark
tags: [fish]

body:
  length: 0.72
  colour: "#5e5644"
  variety: 0.12
  gait: {sway: 0.11, head_sway: 0.018, waves: 1.1, bend: 0.5, flex: 0.3}
  mouth: {hinge: [0.1, -0.02], gape: 25, pant: 0.15, breath: 1.6, gills: 0.16, colour: "#604844"}
  eye: {at: [0.062, 0.008], radius: 0.0062, colour: "#707050"}
  sculpt:
    belly_line: [-0.1, -0.3, -0.35, -0.4, -0.4, -0.45, -0.6]
    belly_blur: 0.16
    pieces:
      - name: trunk
        waist: -0.25
        sections: # along, top, bottom, width
          - [0.004, -0.001, -0.011, 0.026]
          - [0.025, 0.01, -0.018, 0.058]
          - [0.065, 0.024, -0.026, 0.084]
          - [0.13, 0.039, -0.038, 0.098]
          - [0.22, 0.052, -0.047, 0.102]
          - [0.33, 0.055, -0.048, 0.094]
          - [0.46, 0.044, -0.036, 0.07]
          - [0.6, 0.03, -0.021, 0.044]
          - [0.74, 0.018, -0.009, 0.024]
          - [0.83, 0.025, 0.002, 0.015]
          - [0.92, 0.042, 0.028, 0.008]
          - [0.985, 0.056, 0.052, 0.003]
      - {name: jaw, moves_as: jaw, colour: "#e4e0d4", sections: [[0.056, -0.016, -0.027, 0.03], [0.075, -0.012, -0.032, 0.06], [0.13, -0.012, -0.036, 0.07]]}
      - {name: dorsal, thickness: 0.08, join: 0.008, ribs: [[0.28, 0.04, 0, 0.125], [0.308, 0.066, 0, 0.08], [0.338, 0.095, 0, 0.046], [0.365, 0.114, 0, 0.02]]}
      - {name: second_dorsal, thickness: 0.08, join: 0.006, ribs: [[0.565, 0.02, 0, 0.105], [0.592, 0.042, 0, 0.064], [0.618, 0.064, 0, 0.036], [0.64, 0.079, 0, 0.015]]}
      - {name: anal, join: 0.005, ribs: [[0.615, -0.01, 0, 0.065], [0.64, -0.028, 0, 0.036], [0.666, -0.043, 0, 0.012]]}
      - {name: lower_lobe, thickness: 0.05, join: 0.005, ribs: [[0.76, 0.008, 0, 0.13], [0.78, -0.016, 0, 0.075], [0.812, -0.048, 0, 0.02]]}
      - {name: tail_vane, join: 0.003, sections: [[0.79, 0.02, -0.016, 0.004], [0.86, 0.039, -0.016, 0.005], [0.925, 0.054, 0.012, 0.004], [0.95, 0.059, 0.008, 0.003], [0.995, 0.066, 0.052, 0.002]], colour: "#5e5644", under: "#5e5644"}
      - {name: pectoral, thickness: 0.09, ribs: [[0.175, -0.026, 0.03, 0.08], [0.192, -0.036, 0.062, 0.078], [0.225, -0.05, 0.105, 0.055], [0.268, -0.062, 0.142, 0.02]]}
      - {name: pelvic, join: 0.006, ribs: [[0.43, -0.026, 0.016, 0.07], [0.455, -0.038, 0.042, 0.046], [0.482, -0.048, 0.062, 0.016]]}
    dapples:
      - {colour: "#26221e", inner: "#403a30", size: 0.042, width: 0.44, along: [0.14, 2], up: [-0.3, 0.3], pieces: [trunk]}
      - {colour: "#2c2822", size: 0.04, width: 0.36, up: [0.3, 2], opacity: 0.85, pieces: [pectoral, dorsal, second_dorsal, lower_lobe, tail_vane]}
  skin:
    flank: "#8a8068"
    belly: "#eeeae0"
    fins: "#645c4a"
    shine: 0.12
    wetness: 0.2
    marks: # saddles, each paler in its middle
      - {pattern: bars, colour: "#383026", count: 11, width: 0.3, soft: 0.08, along: [0.07, 0.97], up: [0.05, 1.95], edge: {colour: "#1e1a18", width: 0.2}}
    brushwork:
      - {colour: "#3c362e", points: [[0.136, 0.008], [0.139, -0.005], [0.136, -0.018]], width: 0.002, repeat: [5, 0.0115, -0.0005]} # gill slits
      - {colour: "#4c4038", from: below, points: [[0.03, 0.014], [0.034, 0.026]], width: 0.004} # a nostril

swim: {speed: 0.26, min_speed: 0.15, max_speed: 0.9, turn_rate: 80, pitch_rate: 30, max_pitch: 20, bank: 15, drift: 0.3, girth: 0.16}
eyes: {range: 1.4, field_of_view: 280}
reaction_time: 0.15
life: {hungry_in: 240, decays_in: 90}
diet: {eats: [food], scavenges: true}
traits: {twistedness: [0.7, 1.3], fish_distance: [0.9, 1.1]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: tempted, see: food, steer: toward_nearest, weight: 0.1}
      - {name: visitor, steer: as_steered, speed: 0.6}
    act: bite

  - name: flee
    when: {any: [startled, {sees: {all: [{tag: mammal}, {within: 0.8}]}}]}
    rules:
      - {name: escape, see: {all: [{tag: mammal}, {within: 0.8}]}, steer: away_from_nearest, speed: 0.8}
      - {name: bolt, steer: away_from_tap, speed: 0.9}
      - {name: flee_walls, steer: {away_from_walls: 0.6}, weight: 4}
      - {name: flee_scenery, steer: {avoid_obstacles: 0.6}, weight: 3}

  - name: eat
    when: {all: [{above: [hunger, 0.3]}, {not: resting}, {below: [height, 0.3]}, {sees: {all: [food, {within: 0.8}]}}]}
    rules:
      - {name: snap, see: {all: [food, {within: 0.8}]}, steer: toward_nearest, speed: 0.35}
      - {name: eat_walls, steer: {away_from_walls: 0.3}, weight: 2}
      - {name: eat_scenery, steer: {avoid_obstacles: 0.5}, weight: 2}
    act: bite
    rest: 5

  - name: cruise
    rules:
      - {name: round, steer: {follow_path: [[0.25, 0.15, 0.62], [0.75, 0.15, 0.62], [0.68, 0.2, 0.24], [0.5, 0.24, 0.2], [0.32, 0.2, 0.24]]}, weight: 0.8}
      - {name: low, steer: {keep_height: [0.08, 0.16]}, weight: 1.5}
      - {name: make_room, see: {all: [same_species, {within: 0.55}]}, steer: away_from_each, weight: 1.2}
      - {name: keep_company, see: {all: [same_species, {beyond: 0.8}]}, steer: toward_centre, weight: 0.3, speed: 0.4}
      - {name: wander, steer: {wander: 4.0}, weight: 0.4}
      - {name: walls, steer: {away_from_walls: 0.7}, weight: 4}
      - {name: scenery, steer: {avoid_obstacles: 0.55}, weight: 2}
