# A slim golden wrasse that schools low among the kelp. Each has its own way of schooling.
name: senorita
tags: [fish, schooling]

body:
  length: 0.11
  colour: "#7d5220"
  variety: 0.24
  profile:
    trunk: 0.84
    height: [0.015, 0.12, 0.17, 0.18, 0.16, 0.12, 0.075]
    width: [0.012, 0.065, 0.085, 0.085, 0.065, 0.04, 0.015]
  fins:
    caudal: {upper: 0.095, lower: 0.095, fork: -0.25}
    dorsal: {at: 0.26, base: 0.52, reach: 0.052, sweep: 0.12, fullness: 0.25}
    anal: {at: 0.52, base: 0.26, reach: 0.045, sweep: 0.1, fullness: 0.3}
    pectoral: {at: 0.22, base: 0.05, reach: 0.08, sweep: 0.08, fullness: 0.8}
  eye: {at: [0.085, 0.015], radius: 0.02}
  skin:
    flank: "#eda63c"
    belly: "#fff0c0"
    fins: "#d9b070"
    shine: 0.55
    fin_opacity: 0.55
    scales: 0.784
    marks:
      - {pattern: bars, colour: "#20140c", count: 1, width: 0.8, along: [0.8, 0.88], up: [-1.2, 1.2]}

swim: {speed: 0.27, min_speed: 0.08, max_speed: 0.95, acceleration: 2, turn_rate: 170, pitch_rate: 70, max_pitch: 30, noise: 3, coasting: {every: 0.6, glide: 0.35, swing: 0.25}}
eyes: {range: 0.7, field_of_view: 300, shape: wedge}
reaction_time: 0.1
life: {hungry_in: 150, lifespan: 14000, bruise: 0.05}
diet: {eats: [food]}
traits:
  schooling: [0, 1]
  fish_distance: [0.85, 1.15]
  twistedness: [0.5, 1.5]
  sight: [0.8, 1.0]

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
      - {name: turn_back, steer: {away_from_walls: 0.5}}

  - name: avoid_collision
    when: {obstacle_ahead: 0.14}
    rules:
      - {name: dodge_scenery, steer: {avoid_obstacles: 0.3}}

  - name: flee
    when: {any: [{sees: {all: [threat, {within: 0.5}]}}, startled]}
    rules:
      - {name: escape, see: {all: [threat, {within: 0.5}]}, steer: away_from_nearest, weight: 3, speed: 0.95}
      - {name: bolt, steer: away_from_tap, weight: 3, speed: 0.95}
      - {name: flee_walls, steer: {away_from_walls: 0.5}, weight: 4}

  # It starts at a visitor's wave, unless several people are waving, which it gets used to.
  - name: flinch
    when: {all: [{person: {within: 1.2, faster_than: 1}}, {not: {person: {within: 2.5, faster_than: 1, at_least: 4}}}]}
    lasts: 0.6
    rest: 10
    rules:
      - {name: dart_from_person, steer: {away_from_person: {within: 1.8, faster_than: 0.6}}, speed: 0.95}
      - {name: dart_walls, steer: {away_from_walls: 0.5}, speed: 0.7}

  - name: eat
    when: {all: [{above: [hunger, 0.3]}, {sees: food}]}
    rules:
      - {name: snap, see: food, steer: toward_nearest, speed: 0.45}
    act: bite

  - name: school
    when: {sees: {all: [same_species, {within: 0.3}]}}
    rules:
      - {name: separation, see: {all: [same_species, {within: 0.12}]}, steer: away_from_each, weight: 1.3}
      - {name: alignment, see: {all: [same_species, {within: 0.3}]}, steer: match_heading, weight: 1.2}
      - {name: cohesion, see: {all: [same_species, {within: 0.3}]}, steer: toward_centre, weight: 0.4}
      - {name: pace, see: {all: [same_species, {within: 0.3}]}, steer: match_speed}
      # Its `schooling` trait picks whom it follows as well: the closest, the leader, or anyone.
      - name: follow_closest
        when: {below: [{trait: schooling}, 0.35]}
        see: {all: [same_species, {within: 0.3}]}
        steer: match_nearest
        weight: 0.6
      - name: follow_leader
        when: {all: [{above: [{trait: schooling}, 0.35]}, {below: [{trait: schooling}, 0.7]}]}
        see: {all: [same_species, {within: 0.3}]}
        steer: toward_frontmost
        weight: 0.6
      - name: follow_anyone
        when: {above: [{trait: schooling}, 0.7]}
        see: {all: [same_species, {within: 0.3}]}
        steer: toward_random
        weight: 0.3
      - {name: follow_fleeing, see: {all: [same_species, fleeing, {within: 0.3}]}, steer: match_nearest, weight: 2, speed: 0.7}
      - {name: turn_with_mate, see: {all: [same_species, {doing: avoid_wall}, {within: 0.3}]}, steer: match_nearest, weight: 0.5}
      - name: thin_the_crowd
        when: {at_least: {count: 45, see: {all: [same_species, {within: 0.3}]}}}
        see: {all: [same_species, {within: 0.3}]}
        steer: away_from_centre
        weight: 0.5
      - {name: walls, steer: {away_from_walls: 0.5}, weight: 2.0}
      - {name: scenery, steer: {avoid_obstacles: 0.45}, weight: 2.0}
      - {name: low, steer: {keep_height: [0.12, 0.35]}, weight: 0.6}
      # It only slows down under the kelp. That is enough to swing its school into the shade.
      - {name: linger, when: {above: [shade, 0.4]}, steer: set_speed, speed: 0.08, weight: 12}
      - {name: old_feast, when: {above: [hunger, 0.7]}, steer: {toward_remembered: food}, weight: 0.4}
      - {name: errand, steer: as_sent, weight: 2.0}
    act: remember_school

  - name: cruise
    rules:
      - {name: join, see: same_species, steer: toward_centre, weight: 2, speed: 0.45}
      - {name: seek_school, steer: {toward_remembered: school}, speed: 0.4}
      - {name: roam, steer: {wander: 3.0}, weight: 0.4}
      - {name: roam_low, steer: {keep_height: [0.12, 0.35]}, weight: 0.6}
      - {name: roam_walls, steer: {away_from_walls: 0.7}, weight: 2.0}
      - {name: roam_scenery, steer: {avoid_obstacles: 0.45}, weight: 2.0}
