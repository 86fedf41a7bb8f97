# A green turtle. It rows slowly over the reef, stops to be cleaned, and goes up to breathe.
name: turtle
tags: [reptile, client]

body:
  length: 0.55
  colour: "#4c3c24"
  variety: 0.08
  motion: row
  gait: {lift: 36, waves: 0.25, shoulder: [-0.025, 0.08], span: 0.6}
  mouth: {hinge: [0.115, -0.008], gape: 25, pant: 0, colour: "#80584c"}
  eye: {at: [0.058, 0.028], radius: 0.0095, colour: "#40301c"}
  sculpt:
    belly_line: [-0.1]
    belly_blur: 0.25
    mottle: 0.2
    pieces:
      - name: body
        colour: "#6c6650"
        sections: # along, top, bottom, width
          - [0.006, 0.026, -0.014, 0.026]
          - [0.025, 0.046, -0.012, 0.062]
          - [0.06, 0.062, -0.016, 0.092]
          - [0.11, 0.066, -0.03, 0.108]
          - [0.165, 0.054, -0.042, 0.102]
          - [0.22, 0.046, -0.052, 0.125]
          - [0.28, 0.04, -0.066, 0.25]
          - [0.36, 0.03, -0.075, 0.35]
          - [0.6, 0.02, -0.075, 0.34]
          - [0.82, 0.0, -0.058, 0.24]
          - [0.9, -0.015, -0.04, 0.06]
          - [0.96, -0.028, -0.036, 0.01]
      - name: jaw
        moves_as: jaw
        colour: "#3c3220"
        under: "#585038"
        sections: [[0.018, -0.002, -0.016, 0.02], [0.038, -0.002, -0.026, 0.052], [0.08, -0.002, -0.036, 0.08], [0.15, -0.004, -0.04, 0.08]]
      - name: shell
        join: 0
        boxy: -0.25
        waist: -0.25
        colour: "#3e3420"
        sections:
          - [0.235, 0.062, 0.02, 0.14]
          - [0.27, 0.092, -0.02, 0.31]
          - [0.34, 0.125, -0.075, 0.46]
          - [0.46, 0.146, -0.102, 0.56]
          - [0.6, 0.132, -0.1, 0.55]
          - [0.74, 0.09, -0.075, 0.43]
          - [0.86, 0.036, -0.035, 0.24]
          - [0.93, -0.002, -0.018, 0.06]
      - name: fore_flipper
        moves_as: flipper
        thickness: 0.3
        join: 0.02
        rim: "#b0a888"
        ribs: [[0.26, -0.02, 0.05, 0.13], [0.25, -0.026, 0.17, 0.105], [0.232, -0.032, 0.28, 0.125], [0.275, -0.038, 0.39, 0.115], [0.37, -0.046, 0.5, 0.075], [0.5, -0.056, 0.58, 0.018]]
      - name: hind_flipper
        side: [0.09, 0.175]
        colour: "#4c402c"
        sections: [[0.77, -0.015, -0.06, 0.07], [0.86, -0.03, -0.056, 0.085], [0.93, -0.04, -0.056, 0.115], [0.99, -0.048, -0.056, 0.06]]
    dapples:
      - {pattern: plates, colour: "#c4bc94", inner: "#42301c", size: 0.032, width: 0.06, along: [-1, 0.15], up: [-0.25, 2], pieces: [body]}
      - {pattern: plates, colour: "#a8a07c", inner: "#5c4c30", size: 0.022, width: 0.08, along: [0.06, 2], opacity: 0.7, pieces: [jaw]}
      - {pattern: plates, colour: "#a8a080", size: 0.012, width: 0.15, opacity: 0.5, along: [0.15, 2], pieces: [body]}
      - {pattern: plates, colour: "#b8b088", inner: "#3c2c1c", size: 0.036, width: 0.05, up: [-0.3, 2], pieces: [fore_flipper, hind_flipper]}
      - {pattern: plates, colour: "#a89868", size: 0.04, width: 0.06, opacity: 0.5, up: [-2, -0.3], pieces: [fore_flipper, hind_flipper]}
      - {pattern: plates, colour: "#a08c58", size: 0.14, width: 0.03, up: [-2, -0.1], pieces: [shell], centres: [[0.36, 0.06], [0.48, 0.06], [0.6, 0.06], [0.72, 0.06], [0.42, 0.22], [0.54, 0.24], [0.66, 0.21]]}
      - pattern: plates # five down the middle, four on each side, and a rim of small ones
        colour: "#94885e"
        inner: "#80663a"
        size: 0.14
        width: 0.018
        up: [-0.1, 2]
        pieces: [shell]
        centres: [[0.32, 0], [0.44, 0], [0.565, 0], [0.69, 0], [0.81, 0], [0.375, 0.135], [0.5, 0.165], [0.625, 0.16], [0.745, 0.115],
                  [0.2, 0.03], [0.245, 0.15], [0.315, 0.245], [0.39, 0.3], [0.47, 0.325], [0.55, 0.33], [0.63, 0.315], [0.705, 0.285], [0.78, 0.24], [0.85, 0.17], [0.905, 0.1], [0.94, 0.03]]
  skin:
    flank: "#a09470"
    belly: "#d8c898"
    fins: "#54462e"
    shine: 0.08
    wetness: 0.15
    brushwork:
      - {colour: "#4c5c34", from: above, points: [[0.62, 0.0], [0.68, 0.12], [0.82, 0.14], [0.92, 0.0], [0.8, -0.1]], soft: 0.06, ragged: 0.08, opacity: 0.4} # algae
      - {colour: "#201810", points: [[0.008, 0.026], [0.012, 0.029]], width: 0.005} # a nostril

swim: {speed: 0.17, min_speed: 0.0, max_speed: 0.5, acceleration: 0.25, turn_rate: 40, pitch_rate: 25, max_pitch: 40, bank: 25, beat: 0.33, drift: 0.4, girth: 0.55}
eyes: {range: 1.2, field_of_view: 280}
reaction_time: 0.2
life: {hungry_in: 200, decays_in: 90}
diet: {eats: [food]}
traits: {twistedness: [0.7, 1.3]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: visitor, steer: as_steered, speed: 0.35}

  - name: breathe
    when: {all: [{above: [height, 0.95]}, {was: surface}]}
    lasts: 3
    rest: 45
    rules:
      - {name: head_up, steer: {keep_height: [1.0, 1.0]}, speed: 0.02}

  - name: surface
    when: {any: [{was: surface}, {all: [{not: resting}, {chance: 0.07}]}]}
    rules:
      - {name: rise, steer: {keep_height: [1.0, 1.0]}, weight: 2, speed: 0.24}
      - {name: rise_in_the_open, steer: {follow_path: [[0.3, 1.0, 0.3], [0.7, 1.0, 0.3], [0.5, 1.0, 0.6]]}}
      - {name: rise_scenery, steer: {avoid_obstacles: 0.5}, weight: 3}

  - name: avoid_wall
    when: {near_wall: 0.25}
    rules:
      - {name: turn_back, steer: {away_from_walls: 0.7}}
      - {name: turn_scenery, steer: {avoid_obstacles: 0.4}}

  - name: be_cleaned
    when: {all: [{chance: 0.15}, {near_scenery: {tag: cleaning_station, within: 0.7}}]}
    lasts: 18
    rest: 25
    rules:
      - {name: call, when: {not: {near_scenery: {tag: cleaning_station, within: 0.35}}}, steer: {toward_scenery: {tag: cleaning_station, within: 2}}}
      - {name: hold_still, when: {near_scenery: {tag: cleaning_station, within: 0.35}}, steer: set_speed, speed: 0.01, weight: 40}
      - {name: call_scenery, steer: {avoid_obstacles: 0.2}, weight: 2}

  - name: eat
    when: {all: [{above: [hunger, 0.4]}, {not: resting}, {sees: {all: [food, {within: 0.8}]}}]}
    rules:
      - {name: snap, see: {all: [food, {within: 0.8}]}, steer: toward_nearest, speed: 0.25}
      - {name: eat_scenery, steer: {avoid_obstacles: 0.4}, weight: 2}
    act: bite

  - name: cruise
    rules:
      - {name: round, steer: {follow_path: [[0.25, 0.5, 0.2], [0.75, 0.45, 0.2], [0.75, 0.55, 0.55], [0.25, 0.55, 0.55]]}, weight: 0.6}
      - {name: to_the_station, when: {not: resting}, steer: {toward_scenery: {tag: cleaning_station, within: 8}}}
      - {name: make_room, see: {all: [same_species, {within: 0.8}]}, steer: away_from_each}
      - {name: wander, steer: {wander: 7.0}, weight: 0.3}
      - {name: walls, steer: {away_from_walls: 0.6}, weight: 3}
      - {name: scenery, steer: {avoid_obstacles: 0.6}, weight: 3}
