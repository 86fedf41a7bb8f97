# A bat ray. It flies low over the sand, and now and then settles to dig. Its `length` is its span, so its head is
# some way along, and its whip trails past the end.
name: bat-ray
tags: [ray]

body:
  length: 0.62
  colour: "#2e281e"
  variety: 0.12
  motion: flap
  gait: {lift: 36, waves: 0.6, sway: 0.012, shoulder: [0, 0.07], span: 0.5}
  mouth: {gills: 0.3, breath: 1.6}
  eye: {at: [0.235, 0.03], radius: 0.0095, colour: "#585038"}
  sculpt:
    belly_line: [-0.2]
    belly_blur: 0.1
    mottle: 0.22
    pieces:
      - name: trunk
        waist: -0.35
        boxy: 0.2
        sections: # along, top, bottom, width
          - [0.18, 0.008, -0.02, 0.075]
          - [0.197, 0.032, -0.025, 0.114]
          - [0.228, 0.053, -0.028, 0.134]
          - [0.275, 0.06, -0.032, 0.146]
          - [0.35, 0.06, -0.036, 0.18]
          - [0.45, 0.056, -0.036, 0.2]
          - [0.56, 0.038, -0.026, 0.15]
          - [0.66, 0.02, -0.012, 0.06]
          - [0.74, 0.011, -0.005, 0.02]
      - name: wing
        thickness: 0.13
        boxy: -0.2
        join: 0.028
        ribs: [[0.25, -0.004, 0.04, 0.41], [0.28, -0.004, 0.1, 0.385], [0.315, -0.002, 0.19, 0.3], [0.36, 0, 0.3, 0.195], [0.42, 0.002, 0.41, 0.105], [0.49, 0.004, 0.485, 0.035]]
      - {name: pelvic, join: 0.008, ribs: [[0.6, -0.006, 0.01, 0.14], [0.63, -0.008, 0.05, 0.115], [0.67, -0.01, 0.078, 0.055]]}
      - {name: dorsal, join: 0.005, ribs: [[0.715, 0.005, 0, 0.055], [0.735, 0.025, 0, 0.035], [0.757, 0.04, 0, 0.014]]}
      - {name: whip, join: 0, colour: "#241e18", under: "#3a3228", sections: [[0.71, 0.011, -0.005, 0.017], [0.84, 0.007, -0.002, 0.008], [1.0, 0.005, 0.0, 0.005], [1.2, 0.003, 0.001, 0.002]]}
    dapples:
      - {pattern: clouds, colour: "#484028", size: 0.07, width: 0.45, opacity: 0.45, up: [0, 2]}
  skin:
    flank: "#443a2c"
    belly: "#fff6ea"
    fins: "#30281e"
    shine: 0.1
    wetness: 0.25
    brushwork:
      - {colour: "#120e0c", points: [[0.258, 0.034], [0.275, 0.04], [0.292, 0.034], [0.275, 0.026]], soft: 0.003} # the spiracle, through which it breathes
      - {colour: "#6c6054", from: below, points: [[0.38, 0.36], [0.44, 0.5], [0.56, 0.52], [0.56, 0.33], [0.48, 0.38]], soft: 0.05, ragged: 0.02, opacity: 0.85}
      - {colour: "#5c4844", from: below, points: [[0.25, -0.032], [0.243, 0.0], [0.25, 0.032]], width: 0.007} # the mouth
      - {colour: "#70625c", from: below, points: [[0.305, 0.042], [0.307, 0.055], [0.302, 0.068]], width: 0.004, repeat: [5, 0.019, -0.002]} # gill slits

swim: {speed: 0.24, min_speed: 0.0, max_speed: 0.8, acceleration: 0.5, turn_rate: 60, pitch_rate: 30, max_pitch: 28, bank: 40, beat: 0.5, drift: 0.3, girth: 0.45}
eyes: {range: 1.2, field_of_view: 300}
reaction_time: 0.15
life: {hungry_in: 200, decays_in: 90}
diet: {eats: [food], scavenges: true}
traits: {twistedness: [0.7, 1.3]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: visitor, steer: as_steered, speed: 0.65}

  - name: flee
    when: {any: [startled, {sees: {all: [{tag: mammal}, {within: 0.8}]}}]}
    rules:
      - {name: escape, see: {all: [{tag: mammal}, {within: 0.8}]}, steer: away_from_nearest, speed: 0.7}
      - {name: bolt, steer: away_from_tap, speed: 0.8}
      - {name: flee_walls, steer: {away_from_walls: 0.6}, weight: 4}
      - {name: flee_scenery, steer: {avoid_obstacles: 0.6}, weight: 3}

  - name: dig
    when: {all: [{chance: 0.06}, {below: [height, 0.2]}, {not: {obstacle_ahead: 0.7}}]}
    lasts: 11
    rest: 25
    rules:
      - {name: settle, steer: {keep_height: [0.0, 0.05]}, speed: 0.12}
      - {name: lie_flat, steer: {away_from_walls: 0.16}, weight: 2, speed: 0.03}
      - {name: stay, when: {below: [height, 0.07]}, steer: set_speed, speed: 0.01, weight: 20}

  - name: eat
    when: {all: [{above: [hunger, 0.3]}, {not: resting}, {below: [height, 0.3]}, {sees: {all: [food, {within: 0.7}]}}]}
    rules:
      - {name: snap, see: {all: [food, {within: 0.7}]}, steer: toward_nearest}
      - {name: eat_walls, steer: {away_from_walls: 0.3}, weight: 2}
      - {name: eat_scenery, steer: {avoid_obstacles: 0.4}, weight: 2}
    act: bite

  - name: cruise
    rules:
      - {name: round, steer: {follow_path: [[0.33, 0.16, 0.25], [0.5, 0.34, 0.22], [0.67, 0.16, 0.25], [0.76, 0.14, 0.6], [0.24, 0.14, 0.6]]}}
      - {name: low, steer: {keep_height: [0.08, 0.25]}, weight: 0.5}
      - {name: make_room, see: {all: [same_species, {within: 0.8}]}, steer: away_from_each}
      - {name: wander, steer: {wander: 6.0}, weight: 0.35}
      - {name: walls, steer: {away_from_walls: 0.45}, weight: 3}
      - {name: scenery, steer: {avoid_obstacles: 0.55}, weight: 2}
