# A young whale shark, at life size. It passes slowly to and fro with its mouth open, and turns toward any food.
name: whale-shark
tags: [fish, giant]

body:
  length: 7.5
  colour: "#28343e"
  variety: 0.04
  gait: {sway: 0.1, head_sway: 0.006, waves: 0.7, stiff: 0.2, flex: 0.25}
  mouth: {hinge: [0.075, -0.012], gape: 17, ajar: 0.45, pant: 0.25, breath: 7, gills: 0.19, colour: "#282226"}
  eye: {at: [0.045, 0.002], radius: 0.0036, colour: "#30363c"}
  sculpt:
    belly_line: [-0.05, -0.25, -0.3, -0.35, -0.35, -0.4, -0.6, -1.0]
    belly_blur: 0.08
    mottle: 0.12
    pieces:
      - name: trunk
        boxy: 0.3
        waist: -0.1
        sections: # along, top, bottom, width
          - [0.005, 0.003, -0.011, 0.105]
          - [0.028, 0.016, -0.016, 0.148]
          - [0.08, 0.033, -0.038, 0.172]
          - [0.16, 0.057, -0.062, 0.184]
          - [0.26, 0.078, -0.072, 0.178]
          - [0.38, 0.08, -0.072, 0.152]
          - [0.5, 0.064, -0.057, 0.11]
          - [0.62, 0.043, -0.036, 0.068]
          - [0.73, 0.026, -0.018, 0.046]
          - [0.8, 0.023, -0.011, 0.036]
          - [0.86, 0.035, 0.0, 0.012]
      - {name: jaw, moves_as: jaw, boxy: 0.3, colour: "#38444e", under: "#8c9294", sections: [[0.006, -0.01, -0.022, 0.1], [0.028, -0.01, -0.033, 0.14], [0.07, -0.01, -0.044, 0.156], [0.14, -0.014, -0.054, 0.15]]}
      - {name: dorsal, ribs: [[0.415, 0.055, 0, 0.14], [0.448, 0.09, 0, 0.09], [0.478, 0.125, 0, 0.055], [0.508, 0.148, 0, 0.026]]}
      - {name: second_dorsal, join: 0.006, ribs: [[0.625, 0.028, 0, 0.07], [0.648, 0.048, 0, 0.04], [0.672, 0.068, 0, 0.016]]}
      - {name: anal, join: 0.006, ribs: [[0.645, -0.018, 0, 0.055], [0.666, -0.038, 0, 0.032], [0.688, -0.054, 0, 0.012]]}
      - {name: upper_lobe, join: 0.008, ribs: [[0.785, 0.0, 0, 0.105], [0.815, 0.035, 0, 0.085], [0.87, 0.1, 0, 0.06], [0.935, 0.16, 0, 0.038], [0.985, 0.195, 0, 0.014]]}
      - {name: lower_lobe, join: 0.008, ribs: [[0.79, 0.014, 0, 0.1], [0.812, -0.02, 0, 0.075], [0.85, -0.07, 0, 0.045], [0.895, -0.112, 0, 0.014]]}
      - {name: pectoral, ribs: [[0.2, -0.03, 0.06, 0.115], [0.222, -0.044, 0.105, 0.092], [0.26, -0.064, 0.165, 0.062], [0.31, -0.082, 0.218, 0.032], [0.345, -0.09, 0.242, 0.012]]}
      - {name: pelvic, join: 0.006, ribs: [[0.485, -0.04, 0.025, 0.06], [0.51, -0.06, 0.05, 0.04], [0.535, -0.075, 0.068, 0.014]]}
    dapples:
      - {colour: "#c8d2d2", size: 0.0125, width: 0.42, along: [-1, 0.235], up: [-0.2, 2], pieces: [trunk]}
      - {colour: "#c8d2d2", size: 0.017, width: 0.4, up: [-0.2, 2], pieces: [pectoral, pelvic, dorsal, second_dorsal, upper_lobe, lower_lobe]}
  skin:
    flank: "#3a4a56"
    belly: "#d0d0c8"
    fins: "#2a3844"
    shine: 0.06
    wetness: 0.12
    marks: # a chequerboard of pale lines, with a spot in each square; and the ridges along its side
      - {pattern: bars, colour: "#c4d2d6", count: 14, width: 0.12, along: [0.235, 0.8], up: [-0.35, 2.3], opacity: 0.7, bow: -0.012}
      - {pattern: spots, colour: "#d4dcda", count: 28, width: 0.46, along: [0.235, 0.82], up: [-0.3, 1.0]}
      - {pattern: stripes, colour: "#8ca0ac", count: 3, width: 0.06, along: [0.16, 0.86], up: [-0.1, 0.9], opacity: 0.6, edge: {colour: "#24323e", width: 0.14}}
    brushwork:
      - {colour: "#141c24", points: [[0.15, 0.03], [0.16, 0.005], [0.158, -0.02], [0.148, -0.042]], width: 0.004, soft: 0.0015, repeat: [5, 0.017, 0.001]} # gill slits

swim: {speed: 0.85, min_speed: 0.6, max_speed: 1.4, acceleration: 0.2, turn_rate: 15, pitch_rate: 5, max_pitch: 12, bank: 10, beat: 0.2, drift: 0.1, girth: 0.2}
eyes: {range: 9, field_of_view: 240}
reaction_time: 0.3
life: {hungry_in: 60, decays_in: 120}
diet: {eats: [food], meal: 0.05}

goals:
  - name: steered
    when: steered
    rules:
      - {name: visitor, steer: as_steered, speed: 1.3}

  - name: avoid_wall
    when: {near_wall: 2.2}
    rules:
      - {name: turn_back, steer: {away_from_walls: 6}}

  - name: eat
    when: {all: [{above: [hunger, 0.2]}, {sees: food}]}
    rules:
      - {name: sieve, see: food, steer: toward_nearest}
      - {name: eat_walls, steer: {away_from_walls: 5}, weight: 3}
    act: bite

  - name: cruise
    rules:
      - name: pass
        steer: {follow_path: [[0.3, 0.55, 0.26], [0.7, 0.5, 0.26], [0.8, 0.52, 0.4], [0.8, 0.55, 0.56], [0.7, 0.6, 0.7], [0.3, 0.62, 0.7], [0.2, 0.6, 0.56], [0.2, 0.58, 0.4]]}
      - {name: wander, steer: {wander: 20.0}, weight: 0.1}
      - {name: walls, steer: {away_from_walls: 5}, weight: 2}
      - {name: scenery, steer: {avoid_obstacles: 6}, weight: 2}
