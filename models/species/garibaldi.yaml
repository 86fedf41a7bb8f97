# A bright orange damselfish that keeps near the rocks, and bites whatever bites it.
name: garibaldi
tags: [fish]

body:
  length: 0.2
  colour: "#e8500c"
  variety: 0.3
  profile:
    trunk: 0.76
    height: [0.09, 0.36, 0.45, 0.45, 0.38, 0.22, 0.11]
    width: [0.04, 0.12, 0.15, 0.14, 0.1, 0.055, 0.02]
    rise: [-0.03, 0.01, 0.01, 0.0]
  fins:
    caudal: {upper: 0.16, lower: 0.15, fork: 0.45}
    dorsal: {at: 0.22, base: 0.47, reach: 0.075, sweep: 0.46, fullness: 0.35}
    anal: {at: 0.5, base: 0.19, reach: 0.08, sweep: 0.2, fullness: 0.4}
    pelvic: {at: 0.27, base: 0.06, reach: 0.11, sweep: 0.12}
    pectoral: {at: 0.24, base: 0.08, reach: 0.13, sweep: 0.18, fullness: 1.0}
  eye: {at: [0.1, 0.04], radius: 0.02, colour: "#b8ac48"}
  skin:
    flank: "#e0620e"
    belly: "#c05814"
    fins: "#d85a10"
    shine: 0.08
    wetness: 0.15
    fin_opacity: 0.92
    scale_size: 0.04
    marks:
      - {pattern: blotches, colour: "#a83c0a", count: 9, width: 0.6, soft: 0.5, opacity: 0.3, along: [0.05, 0.76], up: [-0.3, 1.0]}

swim:
  speed: 0.12
  max_speed: 0.7
  turn_rate: 80
  pitch_rate: 40
  max_pitch: 25
  drift: 0.6
  girth: 0.45
  sculling: {below: 0.25, turn_rate: 200, every: 5, pause: 1.2}
eyes: {range: 0.9, field_of_view: 320, shape: wedge}
reaction_time: 0.1
life: {hungry_in: 120, lifespan: 14000, bruise: 0.05, bites_back: 0.1}
diet: {eats: [food]}
traits: {aggression: [0.4, 1.0], twistedness: [0.5, 1.5], appetite: [0.7, 1.3]}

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
    when: {any: [{obstacle_ahead: 0.22}, {sees: {all: [same_species, {within: 0.3}]}}]}
    rules:
      - {name: give_way, see: {all: [same_species, {within: 0.3}]}, steer: away_from_nearest}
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
      - {name: round, steer: {follow_path: [[0.28, 0.2, 0.15], [0.5, 0.15, 0.4], [0.75, 0.25, 0.2], [0.5, 0.28, 0.12]]}, weight: 0.5}
      - {name: to_the_cool, when: {above: [temperature, 13.6]}, steer: {keep_height: [0.1, 0.3]}}
      - {name: old_feast, when: {above: [hunger, 0.6]}, steer: {toward_remembered: food}, weight: 0.5}
      - {name: wander, steer: {wander: 4.0}, weight: 0.6}
      - {name: walls, steer: {away_from_walls: 0.35}, weight: 2}
      - {name: scenery, steer: {avoid_obstacles: 0.4}, weight: 2}
