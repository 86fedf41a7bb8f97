# A life-size bait fish of the open sea. With nothing to hide behind but each other, they wheel in one ball.
name: anchovy
tags: [fish, schooling]

body:
  length: 0.15
  colour: "#10304c"
  variety: 0.2
  profile:
    trunk: 0.85
    height: [0.025, 0.115, 0.145, 0.148, 0.125, 0.088, 0.052]
    width: [0.015, 0.065, 0.08, 0.075, 0.06, 0.035, 0.014]
  fins:
    caudal: {upper: 0.1, lower: 0.1, fork: 0.75}
    dorsal: {at: 0.43, base: 0.11, reach: 0.07, sweep: 0.05, fullness: -0.2}
    anal: {at: 0.6, base: 0.14, reach: 0.035, sweep: 0.03}
    pelvic: {at: 0.4, base: 0.035, reach: 0.035, sweep: 0.05}
    pectoral: {at: 0.22, base: 0.03, reach: 0.05, sweep: 0.09}
  eye: {at: [0.06, 0.012], radius: 0.022}
  skin: {flank: "#8fa8b8", belly: "#c4d0d8", shine: 0.85}

swim: {speed: 0.8, min_speed: 0.35, max_speed: 3.2, acceleration: 14, turn_rate: 200, pitch_rate: 100, max_pitch: 40, noise: 2, bank: 60}
eyes: {range: 9.0, field_of_view: 300, shape: wedge}
reaction_time: 0.15

goals:
  - name: steered
    when: steered
    rules:
      - {name: visitor, steer: as_steered, speed: 1.4}

  - name: avoid_wall
    when: {near_wall: 0.3}
    rules:
      - {name: turn_back, steer: {away_from_walls: 1.0}}

  - name: flee
    when: {any: [startled, {senses: {all: [threat, {any: [{within: 0.9}, {all: [{doing: hunt}, {within: 1.4}]}]}]}}]}
    rules:
      - {name: escape, see: {all: [threat, {within: 1.4}]}, steer: away_from_nearest, weight: 3, speed: 3.2, all_round: true}
      - {name: sidestep, see: {all: [threat, {within: 1.4}]}, steer: against_nearest, weight: 1.2, speed: 3.2, all_round: true}
      - {name: bolt, steer: away_from_tap, weight: 3, speed: 2.0}
      - {name: flee_together, see: {all: [same_species, {within: 0.32}]}, steer: match_heading, weight: 1.5, speed: 2.4}
      - {name: flee_apart, see: {all: [same_species, {within: 0.15}]}, steer: away_from_each, speed: 2.4}
      - {name: flee_walls, steer: {away_from_walls: 1.2}, weight: 4}

  - name: flinch
    when: {all: [{person: {within: 3, faster_than: 1}}, {not: {person: {within: 5, faster_than: 1, at_least: 4}}}]}
    lasts: 0.5
    rest: 4
    roll: 70
    rules:
      - {name: dart, steer: straight_on, speed: 3.2}
      - {name: dart_from_person, steer: {away_from_person: {within: 4, faster_than: 0.6}}, weight: 3, speed: 3.2}

  - name: school
    rules:
      - {name: separation, see: {all: [same_species, {within: 0.15}]}, steer: away_from_each, weight: 2.5}
      - {name: alignment, see: {all: [same_species, {within: 0.32}]}, steer: match_heading, weight: 2.4}
      - {name: cohesion, see: {all: [same_species, {within: 0.32}]}, steer: toward_centre, weight: 0.1}
      # Each leans toward the middle of all that it sees. Its turns are wide, so it overshoots, and circles.
      - {name: wheel, see: {all: [same_species, {within: 9.0}]}, steer: toward_centre, weight: 0.75, all_round: true}
      # It presses in where there is room, and pushes out where there is none. So the ball is evenly packed.
      - name: press_in
        when: {not: {at_least: {count: 60, see: {all: [same_species, {within: 0.32}]}}}}
        see: {all: [same_species, {within: 9.0}]}
        steer: toward_centre
        weight: 1.3
        all_round: true
      - name: elbow_room
        when: {at_least: {count: 80, see: {all: [same_species, {within: 0.32}]}}}
        see: {all: [same_species, {within: 0.32}]}
        steer: away_from_each
        weight: 3
      - {name: momentum, steer: straight_on, weight: 16}
      - {name: wary, see: {all: [threat, {within: 1.8}]}, steer: away_from_nearest, weight: 3, speed: 1.5, all_round: true}
      - {name: give_way, see: {all: [{tag: giant}, {within: 3.0}]}, steer: away_from_nearest, weight: 8, speed: 1.5, all_round: true}
      - {name: walls, steer: {away_from_walls: 4}, weight: 10}
      - {name: scenery, steer: {avoid_obstacles: 0.8}, weight: 5}
      - {name: wander, steer: {wander: 3.0}, weight: 0.2}
      - {name: errand, steer: as_sent, weight: 8}
