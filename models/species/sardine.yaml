# A small silver fish that schools. Lengths are metres, angles degrees and times seconds.
name: sardine
tags: [fish, schooling] # words by which other species pick it out, and eat it

body: # apart from `length`, sizes are shares of the length, measured from the nose
  length: 0.062
  colour: "#2c5a6c" # its back
  variety: 0.2
  profile: # evenly spaced from the nose to the root of the tail
    trunk: 0.84
    height: [0.02, 0.135, 0.18, 0.185, 0.155, 0.1, 0.055]
    width: [0.015, 0.075, 0.095, 0.09, 0.07, 0.04, 0.015]
  fins:
    caudal: {upper: 0.115, lower: 0.115, fork: 0.75}
    dorsal: {at: 0.37, base: 0.13, reach: 0.075, sweep: 0.06, fullness: -0.2}
    anal: {at: 0.66, base: 0.11, reach: 0.025, sweep: 0.03}
    pelvic: {at: 0.44, base: 0.04, reach: 0.04, sweep: 0.06}
    pectoral: {at: 0.2, base: 0.035, reach: 0.06, sweep: 0.1}
  skin:
    flank: "#cfdde2"
    belly: "#f2f4f2"
    shine: 0.9 # a mirror, which flashes as the school turns
    marks: # also `stripes`, `bars` and `blotches`
      - {pattern: spots, colour: "#1b3440", count: 8, width: 0.3, along: [0.2, 0.68], up: [0.05, 0.45]}

swim:
  speed: 0.36 # cruising
  min_speed: 0.15
  max_speed: 1.45
  acceleration: 4
  turn_rate: 190 # a second
  pitch_rate: 80
  max_pitch: 35
  noise: 4 # the error in the direction that it wants

eyes:
  range: 0.85
  field_of_view: 300
  shape: wedge # a sphere less a wedge behind; also `cone` or `above`

life: {hungry_in: 240, lifespan: 20000, bruise: 0.05, decays_in: 25}
diet: {eats: [food]}

traits: # the least and the most of each; the young inherit within these
  wall_distance: [0.9, 1.1]
  fish_distance: [0.9, 1.1]
  twistedness: [0.6, 1.4]
  appetite: [0.7, 1.3]
  sight: [0.85, 1.0]

# The first goal whose `when` holds steers, by the weighted sum of its rules' directions.
goals:
  - name: steered
    when: steered
    rules:
      - {name: tempted, see: {all: [food, {within: 0.3}]}, steer: toward_nearest, weight: 0.2}
      - {name: visitor, steer: as_steered, speed: 0.6}
    act: bite

  - name: avoid_wall
    when: {near_wall: 0.16}
    rules:
      - {name: turn_back, steer: {away_from_walls: 0.5}}

  - name: avoid_collision
    when: {any: [{obstacle_ahead: 0.12}, {sees: {all: [larger, {not: threat}, {within: 0.14}]}}]}
    rules:
      - {name: dodge_scenery, steer: {avoid_obstacles: 0.3}}
      - {name: dodge_others, see: {all: [larger, {not: threat}, {within: 0.14}]}, steer: away_from_nearest}
      - {name: dodge_together, see: {all: [same_species, {within: 0.16}]}, steer: match_heading, weight: 1.2}

  - name: flee # it feels a hunter all round, through its lateral line
    when: {any: [{senses: {all: [threat, {any: [{within: 0.45}, {all: [{species: shark}, {within: 0.7}]}]}]}}, startled]}
    rules:
      - {name: escape, see: {all: [threat, {any: [{within: 0.45}, {all: [{species: shark}, {within: 0.7}]}]}]}, steer: away_from_nearest, weight: 3, speed: 1.45, all_round: true}
      - {name: bolt, steer: away_from_tap, weight: 3, speed: 1.45}
      - {name: flee_together, see: {all: [same_species, {within: 0.16}]}, steer: match_heading, speed: 1.2}
      - {name: flee_apart, see: {all: [same_species, {within: 0.066}]}, steer: away_from_each, speed: 1.2}
      - {name: flee_walls, steer: {away_from_walls: 0.6}, weight: 4, speed: 1.2}

  - name: eat
    when: {all: [{above: [hunger, 0.4]}, {sees: {all: [food, {within: 0.3}]}}]}
    rules:
      - {name: snap, see: {all: [food, {within: 0.3}]}, steer: toward_nearest, speed: 0.5}
    act: bite

  - name: school
    when: {sees: {all: [same_species, {within: 0.16}]}}
    rules:
      - {name: separation, see: {all: [same_species, {within: 0.066}]}, steer: away_from_each, weight: 1.3}
      - {name: alignment, see: {all: [same_species, {within: 0.16}]}, steer: match_heading, weight: 2.0}
      - {name: cohesion, see: {all: [same_species, {within: 0.16}]}, steer: toward_centre, weight: 0.6}
      # Alarm runs through a school faster than the hunter does.
      - {name: alarm, see: {all: [same_species, fleeing, {within: 0.16}]}, steer: match_heading, weight: 2.5, speed: 0.8}
      # These two are felt from afar and blended with the rest, so that a school turns as one.
      - {name: walls, steer: {away_from_walls: 0.9}, weight: 1.9}
      - {name: scenery, steer: {avoid_obstacles: 0.3}, weight: 1.0}
      - {name: midwater, steer: {keep_height: [0.3, 0.75]}, weight: 0.25}
      - {name: wander, steer: {wander: 3.0}, weight: 0.2}
      - {name: landmark, steer: {follow_path: [[0.5, 0.49, 0.45], [0.5, 0.51, 0.45]]}, weight: 0} # for `mill`
      - {name: errand, steer: as_sent, weight: 2.0}
    act: remember_school

  - name: cruise
    rules:
      - {name: join, see: {all: [same_species, {within: 0.3}]}, steer: toward_nearest, weight: 2, speed: 0.55}
      - {name: seek_school, steer: {toward_remembered: school}, speed: 0.55}
      - {name: roam, steer: {wander: 3.0}, weight: 0.3}
      - {name: roam_walls, steer: {away_from_walls: 0.9}, weight: 2.0}
      - {name: roam_scenery, steer: {avoid_obstacles: 0.45}, weight: 2.0}
      - {name: lone_errand, steer: as_sent, weight: 2.0}
