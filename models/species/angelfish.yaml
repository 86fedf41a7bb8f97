# A tall, thin fish that sculls about on its pectoral fins, stopping now and then to look around.
name: angelfish
tags: [fish]

body:
  length: 0.19
  colour: "#16306e"
  profile:
    trunk: 0.82
    height: [0.035, 0.27, 0.43, 0.48, 0.49, 0.45, 0.3, 0.1]
    width: [0.022, 0.08, 0.105, 0.1, 0.08, 0.05, 0.025, 0.008]
    rise: [-0.04, 0.0, 0.0, 0.0]
  fins:
    caudal: {upper: 0.115, lower: 0.115, fork: -0.55}
    dorsal: {at: 0.28, base: 0.47, reach: 0.015, sweep: 0.54, fullness: 0.2}
    anal: {at: 0.42, base: 0.33, reach: 0.0, sweep: 0.38, fullness: 0.25}
    pelvic: {at: 0.27, base: 0.06, reach: 0.13, sweep: 0.16, fullness: -0.4}
    pectoral: {at: 0.26, base: 0.06, reach: 0.12, sweep: 0.1, fullness: 0.8}
  eye: {at: [0.125, 0.035], radius: 0.02, colour: "#3c6c94"}
  skin:
    flank: "#2c5494"
    belly: "#182c58"
    fins: "#284680"
    shine: 0.2
    fin_opacity: 0.9
    marks:
      - {pattern: stripes, colour: "#d8c458", count: 20, width: 0.34, along: [0.24, 0.86], up: [-0.9, 1.3]}
      - {pattern: bars, colour: "#dcae34", count: 1, width: 1.0, along: [0.79, 1.0], up: [-4, 4]}
      - {pattern: bars, colour: "#0a1030", count: 1, width: 0.6, along: [0.08, 0.17], up: [-0.3, 1.2]}
      - {pattern: bars, colour: "#0a1030", count: 1, width: 0.6, along: [0.2, 0.31], up: [-1.3, 0.35]}
      - {pattern: bars, colour: "#90a8b8", count: 1, width: 0.8, along: [0.0, 0.075], up: [-2, 2]}

swim:
  speed: 0.13
  max_speed: 0.7
  turn_rate: 80
  pitch_rate: 40
  max_pitch: 25
  drift: 0.6
  girth: 0.45
  sculling: {below: 0.25, turn_rate: 220, every: 6, pause: 1.5}
eyes: {range: 0.9, field_of_view: 320, shape: wedge}
reaction_time: 0.1
life: {hungry_in: 120, lifespan: 14000, bruise: 0.05}
diet: {eats: [food]}
traits: {wall_distance: [0.8, 1.2], twistedness: [0.5, 1.5], appetite: [0.7, 1.3], sight: [0.8, 1.0]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: tempted, see: food, steer: toward_nearest, weight: 0.2}
      - {name: visitor, steer: as_steered, speed: 0.4}
    act: bite

  - name: avoid_wall
    when: {near_wall: 0.15}
    rules:
      - {name: turn_back, steer: {away_from_walls: 0.4}}

  - name: avoid_collision
    when: {any: [{obstacle_ahead: 0.22}, {sees: {all: [same_species, {within: 0.2}]}}]}
    rules:
      - {name: give_way, see: {all: [same_species, {within: 0.2}]}, steer: away_from_nearest}
      - {name: dodge_scenery, steer: {avoid_obstacles: 0.4}, weight: 2}
      - {name: keep_up, steer: {toward_person: {within: 1.2, faster_than: 0.2, slower_than: 0.9}}, weight: 1.2, speed: 0.65}
      - {name: keep_off_glass, when: {person: {within: 1.2}}, steer: {away_from_walls: 0.7}, weight: 2, speed: 0.2}
    act: bump

  - name: flee
    when: {any: [{sees: {all: [threat, {within: 0.6}]}}, startled]}
    rules:
      - {name: escape, see: {all: [threat, {within: 0.6}]}, steer: away_from_nearest, speed: 0.7}
      - {name: bolt, steer: away_from_tap, speed: 0.7}
      - {name: flee_walls, steer: {away_from_walls: 0.4}, weight: 2}

  - name: eat
    when: {all: [{above: [hunger, 0.25]}, {sees: food}]}
    rules:
      - {name: snap, see: food, steer: toward_nearest, speed: 0.3}
    act: bite

  # It comes to look at a visitor who stands still, and then keeps them company if they stroll along the glass.
  - name: curious
    when:
      any:
        - person: {within: 2.2, slower_than: 0.15}
        - all:
            - any: [{was: curious}, {was: avoid_collision}, {was: avoid_wall}, {was: flee}]
            - person: {within: 1.5, slower_than: 0.9}
    rules:
      - {name: approach, steer: {toward_person: {within: 2.2, slower_than: 0.9}}, speed: 0.35}
      - name: catch_up
        when: {all: [{person: {within: 1.5, faster_than: 0.2}}, {not: {person: {within: 0.35}}}, {not: {near_wall: 0.25}}]}
        steer: set_speed
        speed: 0.7
        weight: 12
      - {name: hover, when: {person: {within: 0.45, slower_than: 0.15}}, steer: set_speed, speed: 0.03, weight: 12}
      - {name: approach_walls, steer: {away_from_walls: 0.7}, weight: 2.4, speed: 0.3}
      - {name: approach_scenery, steer: {avoid_obstacles: 0.4}, weight: 2, speed: 0.3}

  - name: cruise
    rules:
      - {name: round, steer: {follow_path: [[0.3, 0.3, 0.12], [0.7, 0.4, 0.1], [0.65, 0.55, 0.3], [0.35, 0.45, 0.35]]}, weight: 0.6}
      - {name: company, see: {all: [same_species, {beyond: 0.4}]}, steer: toward_nearest, weight: 0.3}
      - {name: to_the_light, when: {below: [light, 0.3]}, steer: {keep_height: [0.6, 0.9]}, weight: 0.4}
      - {name: old_feast, when: {above: [hunger, 0.6]}, steer: {toward_remembered: food}, weight: 0.5}
      - {name: wander, steer: {wander: 4.0}, weight: 0.6}
      - {name: walls, steer: {away_from_walls: 0.35}, weight: 2}
      - {name: scenery, steer: {avoid_obstacles: 0.4}, weight: 2}
