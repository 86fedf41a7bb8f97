# The blue tang. A band of them roams the reef, stops to graze on rock, and calls at the cleaning station.
name: tang
tags: [fish, client]

body:
  length: 0.21
  colour: "#1238c8"
  variety: 0.25
  profile:
    trunk: 0.8
    height: [0.045, 0.27, 0.38, 0.41, 0.39, 0.32, 0.19, 0.07]
    width: [0.025, 0.075, 0.095, 0.095, 0.08, 0.055, 0.03, 0.012]
    rise: [-0.045, 0.0, 0.0, 0.0]
  fins:
    caudal: {upper: 0.135, lower: 0.135, fork: 0.2}
    dorsal: {at: 0.2, base: 0.54, reach: 0.045, sweep: 0.4, fullness: 0.6}
    anal: {at: 0.4, base: 0.34, reach: 0.04, sweep: 0.24, fullness: 0.6}
    pelvic: {at: 0.27, base: 0.04, reach: 0.06, sweep: 0.08}
    pectoral: {at: 0.24, base: 0.06, reach: 0.12, sweep: 0.13, fullness: 0.5}
  eye: {at: [0.115, 0.06], radius: 0.019, colour: "#1c2c80"}
  skin:
    flank: "#1c58ff"
    belly: "#3c84ff"
    fins: "#1c50f0"
    shine: 0.15
    fin_opacity: 0.95
    scales: 0.15
    marks:
      - {pattern: fin_edges, colour: "#080a1c", width: 0.4, along: [0.2, 0.8]}
    brushwork: # the black palette with its blue hole, and the yellow wedge of the tail
      - {colour: "#080a1c", points: [[0.12, 0.07], [0.22, 0.145], [0.42, 0.175], [0.62, 0.13], [0.8, 0.04], [0.8, -0.04], [0.62, -0.06], [0.4, -0.03], [0.3, 0.04], [0.22, 0.07]]}
      - {colour: "#1c58ff", points: [[0.33, 0.085], [0.42, 0.115], [0.55, 0.08], [0.54, 0.035], [0.41, 0.03]]}
      - {colour: "#080a1c", points: [[0.78, 0.0], [0.8, 0.05], [1.02, 0.17], [1.05, 0.0], [1.02, -0.17], [0.8, -0.05]]}
      - {colour: "#ffd818", points: [[0.66, 0.0], [0.8, 0.025], [1.02, 0.115], [1.08, 0.0], [1.02, -0.115], [0.8, -0.025]]}

swim:
  speed: 0.2
  max_speed: 0.9
  turn_rate: 110
  pitch_rate: 60
  max_pitch: 40
  drift: 0.4
  sculling: {below: 0.25, turn_rate: 200, every: 7, pause: 0.6}
eyes: {range: 1.2, field_of_view: 320, shape: wedge}
reaction_time: 0.1
life: {hungry_in: 150, lifespan: 14000, bruise: 0.02}
diet: {eats: [food]}
traits: {fish_distance: [0.85, 1.15], twistedness: [0.5, 1.5], appetite: [0.7, 1.3]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: tempted, see: food, steer: toward_nearest, weight: 0.2}
      - {name: visitor, steer: as_steered, speed: 0.5}
    act: bite

  - name: avoid_wall
    when: {near_wall: 0.12}
    rules:
      - {name: turn_back, steer: {away_from_walls: 0.4}}

  - name: flee
    when: {any: [{sees: {all: [{tag: hunter}, larger, {within: 0.6}]}}, startled]}
    rules:
      - {name: escape, see: {all: [{tag: hunter}, larger, {within: 0.6}]}, steer: away_from_nearest, speed: 0.7}
      - {name: bolt, steer: away_from_tap, speed: 0.8}
      - {name: flee_walls, steer: {away_from_walls: 0.4}, weight: 2}
      - {name: flee_scenery, steer: {avoid_obstacles: 0.35}, weight: 3}

  # It hangs still by the station, where a cleaner can reach it, unless others are waiting there.
  - name: be_cleaned
    when: {all: [{chance: 0.05}, {near_scenery: {tag: cleaning_station, within: 1.0}}, {not: {at_least: {count: 2, see: {doing: be_cleaned}}}}]}
    lasts: 16
    rest: 30
    rules:
      - {name: call, when: {not: {near_scenery: {tag: cleaning_station, within: 0.25}}}, steer: {toward_scenery: {tag: cleaning_station, within: 2}}}
      - {name: hold_still, when: {near_scenery: {tag: cleaning_station, within: 0.25}}, steer: set_speed, speed: 0.01, weight: 40}
      - {name: call_scenery, steer: {avoid_obstacles: 0.2}, weight: 2}

  - name: eat
    when: {all: [{above: [hunger, 0.3]}, {sees: {all: [food, {within: 0.6}]}}]}
    rules:
      - {name: snap, see: {all: [food, {within: 0.6}]}, steer: toward_nearest, speed: 0.35}
      - {name: eat_scenery, steer: {avoid_obstacles: 0.2}, weight: 2}
    act: bite

  # When one stops to graze, the others soon join it.
  - name: graze
    when: {all: [{near_scenery: {tag: rock, within: 0.6}}, {any: [{chance: 0.02}, {all: [{chance: 0.8}, {sees: {all: [same_species, {doing: graze}, {within: 0.7}]}}]}]}]}
    lasts: 7
    rest: 20
    rules:
      - {name: to_the_rock, steer: {toward_scenery: {tag: rock, within: 1}}}
      - {name: nibble, when: {near_scenery: {tag: rock, within: 0.15}}, steer: set_speed, speed: 0.0, weight: 60}
      - {name: graze_apart, see: {all: [same_species, {within: 0.2}]}, steer: away_from_each, weight: 0.8, all_round: true}
      - {name: graze_scenery, when: {not: {near_scenery: {tag: rock, within: 0.2}}}, steer: {avoid_obstacles: 0.15}, weight: 2}

  - name: cruise
    rules:
      - {name: make_room, see: {all: [same_species, {within: 0.28}]}, steer: away_from_each, weight: 1.3}
      - {name: go_along, see: {all: [same_species, {within: 0.7}]}, steer: match_heading, weight: 1.0}
      - {name: keep_company, see: same_species, steer: toward_centre, weight: 0.5}
      - {name: steady, steer: straight_on, weight: 3}
      - {name: over_the_reef, steer: {keep_height: [0.25, 0.55]}, weight: 0.8}
      - {name: to_the_station, when: {all: [{not: resting}, {not: {near_scenery: {tag: cleaning_station, within: 1.2}}}]}, steer: {toward_scenery: {tag: cleaning_station, within: 8}}, weight: 0.4}
      - {name: wander, steer: {wander: 4.0}, weight: 0.4}
      - {name: walls, steer: {away_from_walls: 0.5}, weight: 4}
      - {name: scenery, steer: {avoid_obstacles: 0.4}, weight: 5}
