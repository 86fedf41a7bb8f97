# The threadfin butterflyfish. It goes about in pairs, and pecks at coral.
name: butterflyfish
tags: [fish, client]

body:
  length: 0.17
  colour: "#e8e4d4"
  variety: 0.15
  profile:
    trunk: 0.85
    height: [0.025, 0.075, 0.34, 0.49, 0.54, 0.53, 0.45, 0.27, 0.08]
    width: [0.018, 0.04, 0.08, 0.095, 0.09, 0.075, 0.05, 0.028, 0.01]
    rise: [-0.05, -0.02, 0.0, 0.0, 0.0]
  fins:
    caudal: {upper: 0.095, lower: 0.095, fork: -0.3}
    dorsal: {at: 0.28, base: 0.53, reach: 0.04, sweep: 0.5, fullness: 0.7}
    anal: {at: 0.52, base: 0.29, reach: 0.04, sweep: 0.28, fullness: 0.7}
    pelvic: {at: 0.32, base: 0.06, reach: 0.1, sweep: 0.13}
    pectoral: {at: 0.3, base: 0.05, reach: 0.1, sweep: 0.1, fullness: 0.7}
  eye: {at: [0.165, 0.015], radius: 0.02, colour: "#201c18"}
  skin:
    flank: "#bcb6a4"
    belly: "#b0b0a8"
    fins: "#c89c14"
    shine: 0.08
    wetness: 0.25
    fin_opacity: 0.92
    scales: 0.4
    marks:
      - {pattern: bars, colour: "#303038", count: 8, width: 0.16, slant: 40, along: [0.28, 0.6], up: [0.0, 1.05]}
      - {pattern: bars, colour: "#303038", count: 11, width: 0.14, slant: -40, along: [0.32, 0.76], up: [-0.95, 0.1]}
      - {pattern: fin_edges, colour: "#282420", width: 0.1, along: [0.55, 0.86]}
    brushwork:
      - {colour: "#98947f", points: [[-0.03, -0.045], [0.0, 0.05], [0.2, 0.3], [0.6, 0.34], [0.55, 0.19], [0.3, 0.14], [0.12, -0.02]], soft: 0.04, opacity: 0.8} # shades the back, which takes the sun
      - {colour: "#c89410", points: [[0.46, 0.36], [0.6, 0.13], [0.72, -0.04], [0.72, -0.36], [1.1, -0.36], [1.1, 0.36]], soft: 0.03}
      - {colour: "#0c0c10", points: [[0.22, 0.2], [0.175, 0.08], [0.165, 0.0], [0.19, -0.13]], width: 0.055}
      - {colour: "#0c0c10", points: [[0.72, 0.19], [0.75, 0.22], [0.78, 0.19], [0.75, 0.16]]}

swim:
  speed: 0.14
  max_speed: 0.7
  turn_rate: 110
  pitch_rate: 70
  max_pitch: 40
  drift: 0.4
  girth: 0.4
  sculling: {below: 0.25, turn_rate: 240, every: 5, pause: 0.7}
eyes: {range: 1.5, field_of_view: 320, shape: wedge}
reaction_time: 0.1
life: {hungry_in: 150, lifespan: 14000, bruise: 0.02}
diet: {eats: [food]}
traits: {twistedness: [0.6, 1.4], appetite: [0.7, 1.3]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: tempted, see: food, steer: toward_nearest, weight: 0.2}
      - {name: visitor, steer: as_steered, speed: 0.4}
    act: bite

  - name: avoid_wall
    when: {near_wall: 0.12}
    rules:
      - {name: turn_back, steer: {away_from_walls: 0.4}}

  - name: flee
    when: {any: [{sees: {all: [threat, {within: 0.6}]}}, startled]}
    rules:
      - {name: escape, see: {all: [threat, {within: 0.6}]}, steer: away_from_nearest, speed: 0.7}
      - {name: bolt, steer: away_from_tap, speed: 0.7}
      - {name: flee_walls, steer: {away_from_walls: 0.4}, weight: 2}
      - {name: flee_scenery, steer: {avoid_obstacles: 0.3}, weight: 3}

  - name: eat
    when: {all: [{above: [hunger, 0.3]}, {sees: {all: [food, {within: 0.4}]}}]}
    rules:
      - {name: snap, see: {all: [food, {within: 0.4}]}, steer: toward_nearest, speed: 0.3}
      - {name: eat_scenery, steer: {avoid_obstacles: 0.2}, weight: 2}
    act: bite

  # It comes to look at a visitor who stands still, and then keeps them company if they stroll along the glass.
  - name: curious
    when:
      any:
        - person: {within: 2.2, slower_than: 0.15}
        - all:
            - any: [{was: curious}, {was: avoid_wall}, {was: flee}]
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

  # Three is a crowd: with a second fish near, it moves off from the farther one, and keeps its mate.
  - name: cruise
    rules:
      - {name: keep_to_mate, see: {all: [same_species, {beyond: 0.2}]}, when: {not: {senses: {all: [same_species, {within: 0.2}]}}}, steer: toward_nearest, weight: 1.2, speed: 0.2, all_round: true}
      - {name: go_along, see: {all: [same_species, {within: 0.45}]}, steer: match_nearest, weight: 0.7, all_round: true}
      - {name: make_room, see: {all: [same_species, {within: 0.12}]}, steer: away_from_nearest, all_round: true}
      - name: shun_a_third
        when: {at_least: {count: 2, see: {all: [same_species, {within: 0.8}]}}}
        see: {all: [same_species, {within: 0.8}]}
        steer: away_from_farthest
        weight: 1.6
        speed: 0.25
        all_round: true
      - {name: to_coral, when: {not: {near_scenery: {tag: coral, within: 0.3}}}, steer: {toward_scenery: {tag: coral, within: 4}}, weight: 0.4}
      - {name: peck, when: {near_scenery: {tag: coral, within: 0.15}}, steer: set_speed, speed: 0.04, weight: 3}
      - {name: steady, steer: straight_on, weight: 1.5}
      - {name: wander, steer: {wander: 4.0}, weight: 0.5}
      - {name: walls, steer: {away_from_walls: 0.35}, weight: 3}
      - {name: scenery, steer: {avoid_obstacles: 0.25}, weight: 4}
