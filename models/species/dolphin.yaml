# A bottlenose dolphin, at life size. A pod rings a school until it packs into a ball, and its members take turns to
# charge through. Each goes up to breathe.
name: dolphin
tags: [mammal, hunter]

body:
  length: 2.5
  colour: "#4a5560"
  variety: 0.1
  motion: fluke
  mouth: {hinge: [0.12, -0.02], gape: 24, pant: 0, colour: "#8c5c5c"}
  eye: {at: [0.122, -0.006], radius: 0.0042, colour: "#2c2824"}
  sculpt:
    belly_line: [-0.15, -0.2, -0.25, -0.15, -0.25, -0.6, -1.2, -1.3]
    belly_blur: 0.25
    mottle: 0.07
    pieces:
      - name: trunk
        sections: # along, top, bottom, width
          - [0.047, 0.008, -0.022, 0.034]
          - [0.062, 0.031, -0.032, 0.064]
          - [0.09, 0.052, -0.044, 0.092]
          - [0.14, 0.071, -0.065, 0.122]
          - [0.22, 0.087, -0.085, 0.15]
          - [0.34, 0.097, -0.096, 0.17]
          - [0.46, 0.094, -0.092, 0.158]
          - [0.58, 0.077, -0.074, 0.118]
          - [0.7, 0.059, -0.055, 0.068]
          - [0.8, 0.042, -0.038, 0.037]
          - [0.88, 0.021, -0.018, 0.026]
          - [0.96, 0.004, -0.004, 0.012]
      - name: beak
        join: 0.004
        sections: [[0.006, -0.014, -0.025, 0.014], [0.025, -0.009, -0.027, 0.024], [0.05, -0.002, -0.028, 0.038], [0.08, 0.0, -0.028, 0.05]]
      - name: jaw
        moves_as: jaw
        colour: "#444e56"
        under: "#788086"
        sections: [[0.002, -0.021, -0.033, 0.015], [0.025, -0.022, -0.039, 0.027], [0.06, -0.021, -0.048, 0.054], [0.1, -0.016, -0.058, 0.09], [0.16, -0.02, -0.066, 0.09]]
      - name: dorsal
        thickness: 0.11
        ribs: [[0.37, 0.075, 0, 0.22], [0.415, 0.105, 0, 0.135], [0.455, 0.14, 0, 0.082], [0.5, 0.17, 0, 0.048], [0.545, 0.186, 0, 0.02]]
      - name: flipper
        thickness: 0.16
        under: "#6c7680"
        ribs: [[0.205, -0.04, 0.045, 0.058], [0.222, -0.066, 0.078, 0.058], [0.25, -0.092, 0.11, 0.058], [0.295, -0.115, 0.14, 0.034], [0.335, -0.126, 0.156, 0.012]]
      - name: fluke
        thickness: 0.14
        join: 0.008
        under: "#6c7680"
        ribs: [[0.868, 0, 0.001, 0.1], [0.885, 0, 0.025, 0.096], [0.91, -0.004, 0.068, 0.074], [0.948, -0.012, 0.112, 0.042], [0.99, -0.02, 0.138, 0.012]]
  skin:
    flank: "#7c868e"
    belly: "#d4d0cc"
    fins: "#48525c"
    shine: 0.25
    wetness: 0.4
    brushwork:
      - {colour: "#303840", points: [[0.04, 0.02], [0.1, 0.03], [0.2, 0.045], [0.36, 0.035], [0.5, 0.03], [0.62, 0.06], [0.6, 0.11], [0.3, 0.13], [0.06, 0.08]], soft: 0.014, opacity: 0.75} # the cape
      - {colour: "#56606a", points: [[0.125, -0.01], [0.17, -0.028], [0.225, -0.055]], width: 0.012, soft: 0.007, opacity: 0.6}
      - {colour: "#3c4650", points: [[0.045, -0.004], [0.08, -0.008], [0.12, -0.005]], width: 0.006, soft: 0.004, opacity: 0.6}
      - {colour: "#303840", points: [[0.108, -0.007], [0.122, 0.0], [0.138, -0.007], [0.122, -0.012]], soft: 0.004, opacity: 0.8} # the eyelids
      - {colour: "#b8c0c4", points: [[0.3, 0.02], [0.34, 0.008], [0.385, 0.004]], width: 0.001, opacity: 0.35, repeat: [4, 0.002, -0.006]} # old tooth marks
      - {colour: "#181c20", from: above, points: [[0.146, -0.011], [0.153, 0.0], [0.146, 0.011]], width: 0.005} # the blowhole

swim: {speed: 2.2, min_speed: 0.9, max_speed: 6.5, acceleration: 5, turn_rate: 95, pitch_rate: 70, max_pitch: 55, bank: 55, drift: 0.2, girth: 0.2}
eyes: {range: 14, field_of_view: 340} # it also finds things by their echoes
reaction_time: 0.1
life: {hungry_in: 50, decays_in: 90}
diet: {eats: [schooling], largest: 0.15, meal: 0.5, confused_by: 1500}
traits: {aggression: [0.7, 1.0], appetite: [0.7, 1.3], fish_distance: [0.9, 1.1]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: tempted, see: prey, steer: toward_nearest, weight: 0.1}
      - {name: visitor, steer: as_steered, speed: 3.5}
    act: bite

  - name: breathe
    when: {all: [{above: [height, 0.94]}, {was: surface}]}
    lasts: 0.8
    rest: 8
    rules:
      - {name: roll_over, steer: {keep_height: [0.0, 0.9]}}
      - {name: glide_on, steer: straight_on}

  # It goes up about every half minute, and sooner when others of the pod are on their way.
  - name: surface
    when:
      any:
        - was: surface
        - all: [{not: resting}, {not: {was: hunt}}, {any: [{chance: 0.035}, {all: [{chance: 0.08}, {senses: {all: [same_species, {doing: surface}, {within: 5}]}}]}]}]
    rules:
      - {name: rise, steer: {keep_height: [1.0, 1.0]}, weight: 1.5, speed: 3}
      - {name: rise_ahead, steer: straight_on, speed: 3}
      - {name: rise_walls, when: {below: [height, 0.8]}, steer: {away_from_walls: 3.5}, weight: 3}

  - name: avoid_wall
    when: {near_wall: 1.0}
    rules:
      - {name: turn_back, steer: {away_from_walls: 3}}

  - name: hunt
    when: {all: [{above: [hunger, 0.4]}, {not: resting}, {sees: {all: [prey, {within: 5}]}}, {any: [{was: hunt}, {not: {at_least: {count: 2, see: {all: [same_species, {doing: hunt}]}}}}]}]}
    rules:
      - {name: chase, see: {all: [prey, {within: 5}]}, steer: chase_nearest, weight: 3, speed: 6}
      - {name: hunt_walls, steer: {away_from_walls: 2.5}, weight: 3}
    act: bite
    rest: 6

  - name: herd
    when: {sees: {all: [prey, {within: 7}]}}
    rules:
      - {name: close_in, see: {all: [prey, {within: 7}]}, steer: toward_centre, speed: 3}
      - {name: stand_off, see: {all: [prey, {within: 2}]}, steer: away_from_centre, weight: 1.5, speed: 3}
      - {name: spread_out, see: {all: [same_species, {within: 3}]}, steer: away_from_each, weight: 0.8, all_round: true}
      - {name: circle_together, see: same_species, steer: match_heading, weight: 0.3}
      - {name: keep_on, steer: straight_on, weight: 1.5, speed: 3}
      - {name: herd_walls, steer: {away_from_walls: 3}, weight: 4}
      - {name: herd_scenery, steer: {avoid_obstacles: 3}, weight: 4}

  - name: travel
    rules:
      - {name: separation, see: {all: [same_species, {within: 2}]}, steer: away_from_each, weight: 1.5}
      - {name: alignment, see: same_species, steer: match_heading, weight: 1.2}
      - {name: cohesion, see: same_species, steer: toward_centre, weight: 0.7}
      - {name: seek, see: prey, steer: toward_nearest}
      - {name: midwater, steer: {keep_height: [0.35, 0.8]}}
      - {name: wander, steer: {wander: 5.0}, weight: 0.4}
      - {name: walls, steer: {away_from_walls: 4}, weight: 4}
      - {name: scenery, steer: {avoid_obstacles: 3}, weight: 3}
