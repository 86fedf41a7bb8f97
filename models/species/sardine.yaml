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
    flank: "#9eacb2"
    belly: "#acb6b8"
    iridescence: 0.25
    shine: 0.9 # a mirror, which flashes as the school turns
    marks: # also `stripes`, `bars` and `blotches`
      - {pattern: spots, colour: "#1b3440", count: 8, width: 0.3, along: [0.2, 0.68], up: [0.05, 0.45]}

swim:
  speed: 0.36 # cruising
  min_speed: 0.15
  max_speed: 1.45
  acceleration: 7
  turn_rate: 190 # a second
  pitch_rate: 80
  max_pitch: 35
  noise: 2 # the error in the direction that it wants
  bank: 60 # how far it leans into its hardest turn

eyes:
  range: 1.0
  field_of_view: 270
  shape: wedge # a sphere less a wedge behind; also `cone` or `above`

reaction_time: 0.1 # it looks and decides this often, and swims on in between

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

  # A fright makes it dart and roll onto its side, so that its flank flashes. Now and then it is a false alarm.
  # A visitor's wave is a fright too, unless several people are waving, which it gets used to.
  - name: bolt
    when:
      any:
        - startled
        - senses: {all: [threat, {doing: hunt}, {within: 0.3}]}
        - chance: 0.00002
        - all: [{person: {within: 1.4, faster_than: 1}}, {not: {person: {within: 2.5, faster_than: 1, at_least: 4}}}]
    lasts: 0.3
    rest: 4
    roll: 70
    rules:
      - {name: dart, steer: straight_on, speed: 1.45}
      - {name: dart_from_hunter, see: {all: [threat, {within: 0.45}]}, steer: away_from_nearest, weight: 3, speed: 1.45, all_round: true}
      - {name: dart_from_tap, steer: away_from_tap, weight: 3, speed: 1.45}
      - {name: dart_from_person, steer: {away_from_person: {within: 1.8, faster_than: 0.6}}, weight: 3, speed: 1.45}
      - {name: dart_walls, steer: {away_from_walls: 0.6}, weight: 4, speed: 1.2}

  # It feels a hunter all round, through its lateral line. It flees a little to one side of straight away, so a
  # school parts round the hunter.
  - name: flee
    when:
      any:
        - startled
        - senses: {all: [threat, {within: 0.2}]}
        - senses: {all: [threat, {any: [{doing: hunt}, {doing: steered}]}, {within: 0.45}]}
    rules:
      - {name: escape, see: {all: [threat, {within: 0.45}]}, steer: away_from_nearest, weight: 3, speed: 1.45, all_round: true}
      - {name: sidestep, see: {all: [threat, {within: 0.45}]}, steer: against_nearest, weight: 1.5, speed: 1.45, all_round: true}
      - {name: bolt, steer: away_from_tap, weight: 3, speed: 1.45}
      - {name: flee_together, see: {all: [same_species, {within: 0.16}]}, steer: match_heading, weight: 2, speed: 1.2}
      - {name: flee_apart, see: {all: [same_species, {within: 0.066}]}, steer: away_from_each, speed: 1.2}
      - {name: flee_walls, steer: {away_from_walls: 0.6}, weight: 4, speed: 1.2}

  # After a fright it curls back to where it left the school, until it is among calm fish again or gives up.
  # So the school closes behind the hunter: a fountain.
  - name: rejoin
    when:
      all:
        - any: [{was: bolt}, {was: flee}, {all: [{was: rejoin}, {not: {chance: 0.15}}]}]
        - not: {at_least: {count: 25, see: {all: [same_species, {doing: school}, {within: 0.16}]}}}
    rules:
      - {name: curl_back, steer: {toward_remembered: school}, weight: 4.5, speed: 0.7}
      - {name: curl_to_calm, see: {all: [same_species, {doing: school}, {within: 0.85}]}, steer: toward_centre, weight: 2, speed: 0.7, all_round: true}
      - {name: curl_with_calm, see: {all: [same_species, {doing: school}, {within: 0.85}]}, steer: match_heading, weight: 1.5, speed: 0.7, all_round: true}
      - {name: curl_on, steer: straight_on, weight: 4, speed: 0.7}
      - {name: curl_together, see: {all: [same_species, {within: 0.16}]}, steer: match_heading, weight: 4, speed: 0.7}
      - {name: curl_walls, steer: {away_from_walls: 0.6}, weight: 6}

  # One neighbour that bolts seldom sets it off, but three nearly always do. So most alarms die out, and a few
  # sweep the school.
  - name: follow_bolt
    when:
      any:
        - all: [{chance: 0.03}, {sees: {all: [same_species, {any: [{doing: bolt}, {doing: follow_bolt}]}, {within: 0.16}]}}]
        - all: [{chance: 15}, {at_least: {count: 3, see: {all: [same_species, {any: [{doing: bolt}, {doing: follow_bolt}]}, {within: 0.16}]}}}]
    lasts: 0.3
    rest: 4
    roll: 70
    rules:
      - {name: start, steer: straight_on, speed: 0.95}
      - {name: start_together, see: {all: [same_species, {within: 0.16}]}, steer: match_heading, weight: 0.5, speed: 0.95}
      - {name: start_walls, steer: {away_from_walls: 0.6}, weight: 3, speed: 0.8}

  - name: eat
    when: {all: [{above: [hunger, 0.4]}, {not: resting}, {sees: {all: [food, {within: 0.4}]}}]}
    rules:
      - {name: snap, see: {all: [food, {within: 0.4}]}, steer: toward_nearest, speed: 0.4}
    act: bite

  - name: school
    when: {sees: {all: [same_species, {within: 0.16}]}}
    rules:
      - {name: separation, see: {all: [same_species, {within: 0.066}]}, steer: away_from_each, weight: 2.2}
      - {name: alignment, see: {all: [same_species, {within: 0.16}]}, steer: match_heading, weight: 5.0}
      - {name: cohesion, see: {all: [same_species, {within: 0.16}]}, steer: toward_centre, weight: 0.55, speed: 1.45} # so a mill is brisk
      - name: elbow_room # however hard the others press in
        when: {at_least: {count: 9, see: {all: [same_species, {within: 0.066}]}}}
        see: {all: [same_species, {within: 0.066}]}
        steer: away_from_each
        weight: 2
      # Its turns are wide, so fish that are drawn together from afar overshoot, and circle: a mill.
      - {name: momentum, steer: straight_on, weight: 21}
      # At the edge of the school it looks farther, and goes to and with the rest. That mends a parted school.
      - name: regroup
        when: {not: {at_least: {count: 25, see: {all: [same_species, {within: 0.16}]}}}}
        see: {all: [same_species, {beyond: 0.3}, {within: 0.85}]}
        steer: toward_centre
        weight: 2.2
      - name: fall_in
        when: {not: {at_least: {count: 25, see: {all: [same_species, {within: 0.16}]}}}}
        see: {all: [same_species, {beyond: 0.3}, {within: 0.85}]}
        steer: match_heading
        weight: 2
      # It gives any hunter room, and presses in among the others while hunters work the school: a bait ball.
      - {name: wary, see: {all: [threat, {any: [{within: 0.3}, {all: [{species: shark}, {within: 0.62}]}]}]}, steer: away_from_nearest, weight: 3.5, speed: 0.7, all_round: true}
      - name: huddle
        when:
          all:
            - senses: {all: [threat, {doing: herd}, {within: 0.85}]}
            - not: {at_least: {count: 100, see: {all: [same_species, {within: 0.16}]}}}
        see: {all: [same_species, {within: 0.85}]}
        steer: toward_centre
        weight: 6
      # These two are felt from afar and blended with the rest, so that a school turns as one.
      - {name: walls, steer: {away_from_walls: 0.7}, weight: 18}
      - {name: scenery, steer: {avoid_obstacles: 0.3}, weight: 5}
      - {name: midwater, steer: {keep_height: [0.27, 0.78]}, weight: 1.6}
      - {name: wander, steer: {wander: 3.0}, weight: 0.2}
      - {name: errand, steer: as_sent, weight: 8}
    act: remember_school

  - name: cruise
    rules:
      - {name: join, see: {all: [same_species, {within: 0.85}]}, steer: toward_centre, weight: 2, speed: 0.55}
      - {name: seek_school, steer: {toward_remembered: school}, speed: 0.55}
      - {name: roam, steer: {wander: 3.0}, weight: 0.3}
      - {name: roam_walls, steer: {away_from_walls: 0.9}, weight: 2.0}
      - {name: roam_scenery, steer: {avoid_obstacles: 0.45}, weight: 2.0}
      - {name: lone_errand, steer: as_sent, weight: 2.0}
