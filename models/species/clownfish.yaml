# It lives in a sea anemone, never goes far from it, and dives into its tentacles at any fright.
name: clownfish
tags: [fish]

body:
  length: 0.115
  colour: "#e85a0a"
  variety: 0.35
  profile:
    trunk: 0.8
    height: [0.1, 0.29, 0.37, 0.38, 0.34, 0.24, 0.14]
    width: [0.05, 0.13, 0.16, 0.15, 0.11, 0.06, 0.02]
  fins:
    caudal: {upper: 0.14, lower: 0.14, fork: -0.8}
    dorsal: {at: 0.25, base: 0.24, reach: 0.055, sweep: 0.12, fullness: 0.7}
    adipose: {at: 0.51, base: 0.2, reach: 0.1, sweep: 0.16, fullness: 0.8}
    anal: {at: 0.54, base: 0.16, reach: 0.09, sweep: 0.13, fullness: 0.8}
    pelvic: {at: 0.29, base: 0.08, reach: 0.12, sweep: 0.1, fullness: 0.7}
    pectoral: {at: 0.27, base: 0.09, reach: 0.13, sweep: 0.14, fullness: 1.0}
  eye: {at: [0.095, 0.035], radius: 0.026, colour: "#b8480c"}
  skin:
    flank: "#ff7814"
    belly: "#ff9428"
    fins: "#ff7814"
    shine: 0.25
    fin_opacity: 0.92
    scales: 0.3
    marks:
      - {pattern: bars, colour: "#ffffff", width: 0.5, along: [0.13, 0.29], up: [-3, 3], bow: 0.025, soft: 0.04, edge: {colour: "#140c08", width: 0.16}}
      - {pattern: bars, colour: "#ffffff", width: 0.55, along: [0.41, 0.6], up: [-3, 3], bow: -0.03, soft: 0.04, edge: {colour: "#140c08", width: 0.16}}
      - {pattern: bars, colour: "#ffffff", width: 0.45, along: [0.72, 0.83], up: [-1.6, 1.6], soft: 0.05, edge: {colour: "#140c08", width: 0.22}}
      - {pattern: fin_edges, colour: "#140c08", width: 0.35, along: [0.25, 1.0]}

swim:
  speed: 0.09
  max_speed: 0.6
  acceleration: 2.5
  turn_rate: 200
  pitch_rate: 120
  max_pitch: 50
  drift: 0.3
  sculling: {below: 0.2, turn_rate: 300, every: 3, pause: 0.7}
eyes: {range: 0.9, field_of_view: 320, shape: wedge}
reaction_time: 0.1
life: {hungry_in: 200, lifespan: 14000, bruise: 0.02}
diet: {eats: [food]}
shelters_in: [anemone]
traits: {twistedness: [0.6, 1.4], appetite: [0.7, 1.3]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: tempted, see: food, steer: toward_nearest, weight: 0.2}
      - {name: visitor, steer: as_steered, speed: 0.4}
    act: bite

  - name: avoid_wall
    when: {near_wall: 0.06}
    rules:
      - {name: turn_back, steer: {away_from_walls: 0.3}}

  - name: flee
    when: {any: [{senses: {all: [threat, {not: {doing: lurk}}, {within: 0.8}]}}, startled, {all: [{person: {within: 1.0, faster_than: 1}}, {not: {person: {within: 2.5, faster_than: 1, at_least: 4}}}]}]}
    rules:
      - {name: dive_home, steer: {toward_scenery: {tag: anemone, within: 1.5}}, weight: 4, speed: 0.5}
      - {name: lie_low, when: {near_scenery: {tag: anemone, within: 0.001}}, steer: set_speed, speed: 0.03, weight: 60}
      - {name: escape, when: {not: {near_scenery: {tag: anemone, within: 1.5}}}, see: {all: [threat, {within: 0.8}]}, steer: away_from_nearest, weight: 3, speed: 0.6, all_round: true}
      - {name: flee_scenery, steer: {avoid_obstacles: 0.1}, weight: 3, speed: 0.3}

  - name: eat
    when: {all: [{above: [hunger, 0.25]}, {sees: {all: [food, {within: 0.3}]}}, {near_scenery: {tag: anemone, within: 0.35}}]}
    rules:
      - {name: snap, see: {all: [food, {within: 0.3}]}, steer: toward_nearest, speed: 0.25}
    act: bite

  - name: keep_home
    when: {near_scenery: {tag: anemone, within: 0.3}}
    rules:
      - {name: nestle, when: {not: {near_scenery: {tag: anemone, within: 0.07}}}, steer: {toward_scenery: {tag: anemone, within: 0.3}}, weight: 1.5}
      - {name: peep_out, when: {near_scenery: {tag: anemone, within: 0.001}}, steer: {away_from_scenery: {tag: anemone, within: 0.3}}, weight: 0.7}
      - {name: make_room, see: {all: [same_species, {within: 0.1}]}, steer: away_from_nearest, all_round: true}
      - {name: bob, steer: {wander: 1.2}, weight: 0.8}
      - {name: home_walls, steer: {away_from_walls: 0.15}, weight: 3}
      - {name: home_scenery, steer: {avoid_obstacles: 0.1}, weight: 3}

  - name: cruise
    rules:
      - {name: find_home, steer: {toward_scenery: {tag: anemone, within: 8}}, weight: 1.5, speed: 0.22}
      - {name: wander, steer: {wander: 3.0}, weight: 0.6}
      - {name: walls, steer: {away_from_walls: 0.3}, weight: 2}
      - {name: scenery, steer: {avoid_obstacles: 0.25}, weight: 4}
