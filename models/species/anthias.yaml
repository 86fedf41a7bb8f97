# A small orange fish that hangs in a cloud over branching coral. At a threat the whole cloud ducks into it.
name: anthias
tags: [fish]

body:
  length: 0.062
  colour: "#f0581c"
  variety: 0.4
  profile:
    trunk: 0.74
    height: [0.04, 0.2, 0.27, 0.28, 0.24, 0.16, 0.09]
    width: [0.025, 0.09, 0.11, 0.1, 0.075, 0.045, 0.015]
  fins:
    caudal: {upper: 0.15, lower: 0.15, fork: 0.8}
    dorsal: {at: 0.22, base: 0.43, reach: 0.06, sweep: 0.36, fullness: 0.4}
    anal: {at: 0.47, base: 0.15, reach: 0.07, sweep: 0.16, fullness: 0.2}
    pelvic: {at: 0.25, base: 0.05, reach: 0.1, sweep: 0.14}
    pectoral: {at: 0.23, base: 0.05, reach: 0.1, sweep: 0.13, fullness: 0.6}
  eye: {at: [0.085, 0.025], radius: 0.026, colour: "#a050c8"}
  skin:
    flank: "#ff8a2c"
    belly: "#ffc078"
    fins: "#ff9a30"
    shine: 0.3
    fin_opacity: 0.75
    marks:
      - {pattern: stripes, colour: "#d868d0", count: 1, width: 0.5, along: [0.08, 0.27], up: [-0.3, 0.0]}

swim: {speed: 0.08, min_speed: 0.02, max_speed: 1.1, acceleration: 6, turn_rate: 330, pitch_rate: 260, max_pitch: 65, noise: 5, drift: 0.3, coasting: {every: 0.9, glide: 0.45, swing: 0.6}}
eyes: {range: 0.9, field_of_view: 320, shape: wedge}
reaction_time: 0.1
life: {hungry_in: 240, lifespan: 20000}
diet: {eats: [food]}
shelters_in: [coral]
traits: {fish_distance: [0.8, 1.2], twistedness: [0.6, 1.4], appetite: [0.7, 1.3]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: tempted, see: {all: [food, {within: 0.3}]}, steer: toward_nearest, weight: 0.2}
      - {name: visitor, steer: as_steered, speed: 0.45}
    act: bite

  - name: avoid_wall
    when: {near_wall: 0.06}
    rules:
      - {name: turn_back, steer: {away_from_walls: 0.3}}

  # It stays in until the threat has gone, and then comes out in its own time. Those that have seen nothing
  # duck when their neighbours do.
  - name: flee
    when:
      any:
        - startled
        - all: [{person: {within: 1.4, faster_than: 1}}, {not: {person: {within: 2.5, faster_than: 1, at_least: 4}}}]
        - senses: {all: [threat, {not: {doing: lurk}}, {within: 0.85}]}
        - all: [{was: flee}, {not: {chance: 0.7}}]
        - all: [{not: {near_scenery: {tag: coral, within: 0.08}}}, {at_least: {count: 4, see: {all: [same_species, fleeing, {within: 0.14}]}}}]
    rules:
      - {name: duck, steer: {toward_scenery: {tag: coral, within: 1.5}}, weight: 4, speed: 0.9}
      - {name: lie_low, when: {near_scenery: {tag: coral, within: 0.001}}, steer: set_speed, speed: 0.02, weight: 300}
      - {name: escape, when: {not: {near_scenery: {tag: coral, within: 0.5}}}, see: {all: [threat, {within: 0.85}]}, steer: away_from_nearest, weight: 3, speed: 1.1, all_round: true}
      - {name: flee_apart, see: {all: [same_species, {within: 0.04}]}, steer: away_from_each, weight: 3, speed: 0.3}
      - {name: flee_scenery, steer: {avoid_obstacles: 0.1}, weight: 5, speed: 0.3}
      - {name: flee_walls, steer: {away_from_walls: 0.1}, weight: 4, speed: 0.3}

  - name: eat
    when: {all: [{above: [hunger, 0.4]}, {sees: {all: [food, {within: 0.3}]}}, {near_scenery: {tag: coral, within: 0.8}}]}
    rules:
      - {name: snap, see: {all: [food, {within: 0.3}]}, steer: toward_nearest, speed: 0.35}
    act: bite

  # Now and then it darts upward after plankton. That also takes it out of any cleft.
  - name: dart_up
    when: {chance: 0.05}
    lasts: 1.2
    rules:
      - {name: upward, steer: {keep_height: [0.6, 0.8]}, weight: 1.2, speed: 0.25}
      - {name: aside, steer: {wander: 1.0}, speed: 0.25}
      - {name: dart_scenery, steer: {avoid_obstacles: 0.1}, weight: 2, speed: 0.2}

  - name: hover
    when: {near_scenery: {tag: coral, within: 0.75}}
    rules:
      - {name: come_out, when: {near_scenery: {tag: coral, within: 0.12}}, steer: {away_from_scenery: {tag: coral, within: 0.12}}, weight: 1.2, speed: 0.14}
      - {name: keep_close, when: {not: {near_scenery: {tag: coral, within: 0.42}}}, steer: {toward_scenery: {tag: coral, within: 0.75}}, weight: 0.9}
      - {name: make_room, see: {all: [same_species, {within: 0.09}]}, steer: away_from_each, weight: 0.7}
      - {name: face_alike, see: {all: [same_species, {within: 0.14}]}, steer: match_heading, weight: 0.6}
      - {name: keep_company, see: {all: [same_species, {within: 0.14}]}, steer: toward_centre, weight: 0.25}
      - {name: give_way, see: {all: [larger, {within: 0.22}]}, steer: away_from_nearest, weight: 3, speed: 0.4, all_round: true}
      - {name: stem, steer: into_current, weight: 0.5}
      - {name: rise, steer: {keep_height: [0.52, 0.8]}, weight: 0.8}
      - {name: steady, steer: straight_on, weight: 2.5}
      - {name: pick, steer: {wander: 1.5}, weight: 0.4}
      - {name: hover_walls, steer: {away_from_walls: 0.3}, weight: 4}
      - {name: hover_scenery, steer: {avoid_obstacles: 0.12}, weight: 5}

  - name: cruise
    rules:
      - {name: find_coral, steer: {toward_scenery: {tag: coral, within: 8}}, weight: 1.5, speed: 0.35}
      - {name: roam, steer: {wander: 3.0}, weight: 0.5, speed: 0.25}
      - {name: roam_high, steer: {keep_height: [0.35, 0.8]}}
      - {name: roam_walls, steer: {away_from_walls: 0.4}, weight: 2}
      - {name: roam_scenery, steer: {avoid_obstacles: 0.25}, weight: 4}
