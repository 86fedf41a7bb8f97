# A reef manta. It flies in wide circles over the reef, and slows over the cleaning station. It is broader than it is
# long, so its `length` is its span, and its head is some way along.
name: manta
tags: [ray, client]

body:
  length: 1.35
  colour: "#14181e"
  variety: 0.05
  motion: flap
  gait: {lift: 30, waves: 0.55, shoulder: [0, 0.07], span: 0.53}
  mouth: {hinge: [0.33, -0.003], gape: 18, ajar: 0.15, pant: 0.15, breath: 5, colour: "#28282e"}
  eye: {at: [0.252, 0.002], radius: 0.0058, colour: "#383c40"}
  sculpt:
    belly_line: [-0.02]
    belly_blur: 0.08
    mottle: 0.14
    pieces:
      - name: trunk
        hollow: 0.07
        boxy: 0.15
        sections: # along, top, bottom, width
          - [0.245, 0.012, -0.019, 0.15]
          - [0.275, 0.027, -0.029, 0.172]
          - [0.33, 0.042, -0.039, 0.2]
          - [0.41, 0.047, -0.043, 0.22]
          - [0.5, 0.04, -0.037, 0.19]
          - [0.59, 0.024, -0.021, 0.115]
          - [0.66, 0.011, -0.007, 0.045]
          - [0.7, 0.006, -0.002, 0.012]
      - name: wing
        thickness: 0.12
        boxy: -0.2
        join: 0.03
        ribs: [[0.262, 0, 0.045, 0.398], [0.272, 0, 0.1, 0.368], [0.308, 0.001, 0.18, 0.27], [0.355, 0.003, 0.28, 0.178], [0.415, 0.005, 0.39, 0.1], [0.475, 0.007, 0.48, 0.046], [0.525, 0.008, 0.53, 0.012]]
      - name: head_fin
        side: [0.06, 0.076]
        boxy: -0.4
        join: 0.006
        colour: "#20262c"
        under: "#343a40"
        sections: [[0.192, -0.006, -0.014, 0.003], [0.206, 0.002, -0.02, 0.005], [0.228, 0.009, -0.022, 0.009], [0.254, 0.015, -0.02, 0.018], [0.3, 0.014, -0.014, 0.018]]
      - {name: pelvic, join: 0.006, ribs: [[0.61, -0.002, 0.008, 0.085], [0.63, -0.003, 0.035, 0.068], [0.655, -0.004, 0.052, 0.03]]}
      - {name: dorsal, join: 0.005, ribs: [[0.63, 0.008, 0, 0.055], [0.655, 0.026, 0, 0.03], [0.68, 0.042, 0, 0.01]]}
      - {name: tail, join: 0, colour: "#14181e", under: "#30343a", sections: [[0.67, 0.007, -0.003, 0.01], [0.8, 0.004, -0.001, 0.005], [1.02, 0.002, 0.0, 0.002]]}
    dapples:
      - {colour: "#20242a", size: 0.045, width: 0.27, along: [0.44, 0.6], up: [-2, -0.6], pieces: [trunk]} # by which each one can be told apart
  skin:
    flank: "#1c222a"
    belly: "#c8c8c4"
    fins: "#161a20"
    shine: 0.04
    wetness: 0.1
    brushwork:
      - {colour: "#8c9498", from: above, points: [[0.295, 0.035], [0.305, 0.085], [0.345, 0.165], [0.375, 0.17], [0.365, 0.11], [0.39, 0.06], [0.42, 0.025], [0.35, 0.03]], soft: 0.012, ragged: 0.014, opacity: 0.85} # the shoulders
      - {colour: "#aab2b8", from: above, points: [[0.44, 0.4], [0.47, 0.465], [0.52, 0.52], [0.5, 0.44]], soft: 0.02, ragged: 0.012, opacity: 0.6}
      - {colour: "#50565e", from: below, points: [[0.645, 0.1], [0.575, 0.18], [0.53, 0.28], [0.51, 0.39], [0.52, 0.5]], width: 0.05, soft: 0.025, ragged: 0.012, opacity: 0.8}
      - {colour: "#24282e", from: below, points: [[0.335, 0.03], [0.338, 0.055], [0.33, 0.082]], width: 0.005, soft: 0.0015, repeat: [5, 0.02, -0.002]} # gill slits

swim: {speed: 0.3, min_speed: 0.1, max_speed: 0.7, acceleration: 0.3, turn_rate: 44, pitch_rate: 18, max_pitch: 25, bank: 42, beat: 0.27, drift: 0.2, girth: 0.5}
eyes: {range: 1.6, field_of_view: 280}
reaction_time: 0.2
life: {hungry_in: 120, decays_in: 90}
diet: {eats: [food], meal: 0.2}

goals:
  - name: steered
    when: steered
    rules:
      - {name: visitor, steer: as_steered, speed: 0.55}

  - name: avoid_wall
    when: {near_wall: 0.25}
    rules:
      - {name: turn_back, steer: {away_from_walls: 1.1}}
      - {name: turn_scenery, steer: {avoid_obstacles: 0.8}}

  # It cannot stop, so it passes over the station as slowly as it can.
  - name: be_cleaned
    when: {all: [{chance: 0.3}, {near_scenery: {tag: cleaning_station, within: 1.3}}]}
    lasts: 14
    rest: 50
    rules:
      - {name: call, when: {not: {near_scenery: {tag: cleaning_station, within: 0.65}}}, steer: {toward_scenery: {tag: cleaning_station, within: 3}}, speed: 0.2}
      - {name: hover, steer: set_speed, speed: 0.1, weight: 10}
      - {name: call_walls, steer: {away_from_walls: 1.1}, weight: 4}
      - {name: call_scenery, steer: {avoid_obstacles: 0.5}, weight: 2}

  - name: eat
    when: {all: [{above: [hunger, 0.3]}, {not: resting}, {sees: food}]}
    rules:
      - {name: sieve, see: food, steer: toward_nearest, speed: 0.4}
      - {name: eat_walls, steer: {away_from_walls: 1.0}, weight: 4}
      - {name: eat_scenery, steer: {avoid_obstacles: 0.9}, weight: 3}
    act: bite

  - name: cruise
    rules:
      - name: circle
        steer: {follow_path: [[0.26, 0.76, 0.33], [0.5, 0.66, 0.3], [0.74, 0.76, 0.33], [0.8, 0.78, 0.55], [0.5, 0.72, 0.64], [0.2, 0.78, 0.55]]}
      - {name: wander, steer: {wander: 8.0}, weight: 0.25}
      - {name: walls, steer: {away_from_walls: 1.1}, weight: 1.5}
      - {name: scenery, steer: {avoid_obstacles: 0.7}, weight: 1.2}
