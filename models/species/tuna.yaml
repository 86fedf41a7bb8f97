# A fast hunter that schools with its own kind.
name: tuna
tags: [fish, hunter]

body:
  length: 0.42
  colour: "#0c1c38"
  gait: {sway: 0.085, head_sway: 0.006, waves: 0.6, stiff: 0.4, bend: 0.22, flex: 0.3}
  mouth: {hinge: [0.105, -0.016], gape: 30, ajar: 0.03, pant: 0.04, gills: 0.24, colour: "#50383c"}
  eye: {at: [0.088, 0.012], radius: 0.0105, colour: "#485458"}
  sculpt:
    belly_line: [-0.3]
    belly_blur: 0.4
    mottle: 0.08
    pieces:
      - name: trunk
        sections: # along, top, bottom, width
          - [0.004, 0.003, -0.008, 0.012]
          - [0.035, 0.026, -0.018, 0.044]
          - [0.09, 0.054, -0.046, 0.084]
          - [0.18, 0.083, -0.08, 0.122]
          - [0.3, 0.104, -0.102, 0.146]
          - [0.42, 0.107, -0.107, 0.15]
          - [0.55, 0.09, -0.091, 0.126]
          - [0.68, 0.056, -0.057, 0.082]
          - [0.8, 0.02, -0.02, 0.042]
          - [0.86, 0.01, -0.01, 0.04]
          - [0.915, 0.008, -0.008, 0.01]
      - {name: jaw, moves_as: jaw, colour: "#44525e", under: "#8c949a", sections: [[0.003, -0.006, -0.016, 0.012], [0.035, -0.008, -0.033, 0.042], [0.08, -0.008, -0.052, 0.072], [0.15, -0.012, -0.07, 0.085]]}
      - {name: dorsal, thickness: 0.04, join: 0.004, ribs: [[0.27, 0.088, 0, 0.2], [0.288, 0.116, 0, 0.1], [0.31, 0.14, 0, 0.04], [0.338, 0.162, 0, 0.012]]}
      - {name: second_dorsal, join: 0.005, colour: "#948030", ribs: [[0.475, 0.09, 0, 0.1], [0.51, 0.125, 0, 0.052], [0.555, 0.168, 0, 0.028], [0.625, 0.208, 0, 0.008]]}
      - {name: anal, join: 0.005, colour: "#a8983c", ribs: [[0.525, -0.08, 0, 0.09], [0.56, -0.113, 0, 0.046], [0.6, -0.152, 0, 0.026], [0.665, -0.19, 0, 0.008]]}
      - {name: upper_finlet, join: 0, colour: "#c0a830", repeat: [7, 0.033, -0.0102, 0], ribs: [[0.612, 0.066, 0, 0.02], [0.634, 0.082, 0, 0.006]]}
      - {name: lower_finlet, join: 0, colour: "#c0a830", repeat: [6, 0.034, 0.01, 0], ribs: [[0.642, -0.058, 0, 0.02], [0.664, -0.074, 0, 0.006]]}
      - {name: upper_lobe, join: 0.005, ribs: [[0.862, -0.004, 0, 0.07], [0.882, 0.03, 0, 0.055], [0.915, 0.09, 0, 0.038], [0.958, 0.145, 0, 0.02], [0.992, 0.172, 0, 0.006]]}
      - {name: lower_lobe, join: 0.005, ribs: [[0.862, 0.004, 0, 0.07], [0.882, -0.03, 0, 0.055], [0.915, -0.09, 0, 0.038], [0.958, -0.145, 0, 0.02], [0.992, -0.172, 0, 0.006]]}
      - {name: pectoral, thickness: 0.07, join: 0.004, under: "#5c6c7c", ribs: [[0.245, 0.004, 0.058, 0.05], [0.272, -0.012, 0.08, 0.062], [0.34, -0.036, 0.104, 0.046], [0.44, -0.058, 0.122, 0.01]]}
      - {name: pelvic, join: 0.004, ribs: [[0.27, -0.086, 0.015, 0.04], [0.305, -0.112, 0.026, 0.026], [0.345, -0.13, 0.034, 0.008]]}
  skin:
    flank: "#98a2a8"
    belly: "#b0b4b4"
    fins: "#28364a"
    shine: 0.88
    wetness: 0.3
    iridescence: 0.3
    marks:
      - {pattern: bars, colour: "#ccd0d0", count: 16, width: 0.25, soft: 0.2, along: [0.3, 0.78], up: [-0.75, -0.02], slant: -12, opacity: 0.45}
    brushwork:
      - {colour: "#0c1c38", points: [[0.0, 0.008], [0.1, 0.034], [0.25, 0.04], [0.5, 0.04], [0.75, 0.014], [0.9, -0.002], [0.8, 0.014], [0.68, 0.048], [0.5, 0.095], [0.3, 0.12], [0.05, 0.06]], soft: 0.014, ragged: 0.006}
      - {colour: "#a89848", points: [[0.11, 0.02], [0.3, 0.026], [0.55, 0.022], [0.82, 0.002]], width: 0.014, soft: 0.012, ragged: 0.005, opacity: 0.6}
      - {colour: "#34465a", points: [[0.195, 0.06], [0.232, 0.02], [0.235, -0.03], [0.19, -0.085]], width: 0.003, soft: 0.002, opacity: 0.8} # the gill cover
      - {colour: "#56687a", points: [[0.155, 0.035], [0.172, -0.01], [0.145, -0.06]], width: 0.002, soft: 0.002, opacity: 0.5}

swim: {speed: 0.7, min_speed: 0.3, max_speed: 1.42, acceleration: 2, turn_rate: 130, pitch_rate: 50, max_pitch: 20, drift: 0.5, girth: 0.3}
eyes: {range: 1.8, field_of_view: 330}
reaction_time: 0.05
life: {hungry_in: 450, starves_in: 900, tires_in: 6, lifespan: 14000, bruise: 0.03, decays_in: 60}
diet: {eats: [fish], largest: 0.3, meal: 0.8, confused_by: 400}
traits: {aggression: [0.6, 1.0], fish_distance: [0.8, 1.2], appetite: [0.7, 1.3], sight: [0.8, 1.0]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: tempted, see: prey, steer: toward_nearest, weight: 0.1}
      - {name: visitor, steer: as_steered, speed: 0.9}
    act: bite

  - name: avoid_wall
    when: {near_wall: 0.22}
    rules:
      - {name: turn_back, steer: {away_from_walls: 0.7}}

  - name: avoid_collision
    when: {obstacle_ahead: 0.4}
    rules:
      - {name: dodge_scenery, steer: {avoid_obstacles: 0.6}}

  - name: flee
    when: {sees: {all: [larger, {tag: hunter}, {within: 0.7}]}}
    rules:
      - {name: escape, see: {all: [larger, {tag: hunter}, {within: 0.7}]}, steer: away_from_nearest, speed: 0.9}
      - {name: flee_walls, steer: {away_from_walls: 0.8}, weight: 2}

  - name: hunt # when one strikes, the others join in, so they all grow hungry again together
    when:
      all:
        - {above: [hunger, 0.25]}
        - {not: tired}
        - {not: resting}
        - any: [{above: [hunger, 0.67]}, {was: hunt}, {all: [{chance: 1.5}, {senses: {all: [same_species, {doing: hunt}]}}]}]
        - {sees: prey}
    rules:
      - {name: chase, see: prey, steer: chase_nearest, weight: 3, speed: 1.42}
      - {name: hunt_walls, steer: {away_from_walls: 0.6}, weight: 2}
    act: bite
    rest: 8

  # The hungry close in on a school, and keep off it and apart, so they come to stand on several sides of it.
  - name: herd
    when: {all: [{any: [{above: [hunger, 0.6]}, {all: [{above: [hunger, 0.25]}, {senses: {all: [same_species, {doing: herd}]}}]}]}, {sees: prey}]}
    rules:
      - {name: close_in, see: prey, steer: toward_centre}
      - {name: stand_off, see: {all: [prey, {within: 0.6}]}, steer: away_from_centre, weight: 1.2}
      - {name: spread_out, see: {all: [same_species, {within: 1.2}]}, steer: away_from_each, weight: 0.6, all_round: true}
      - {name: keep_near, see: {all: [same_species, {beyond: 1.2}]}, steer: toward_centre, weight: 0.4, all_round: true}
      - {name: keep_on, steer: straight_on, weight: 7}
      - {name: level, steer: {keep_height: [0.35, 0.65]}}
      - {name: herd_walls, steer: {away_from_walls: 0.6}, weight: 4}
      - {name: herd_scenery, steer: {avoid_obstacles: 0.6}, weight: 4}

  - name: school
    rules:
      - {name: separation, see: {all: [same_species, {within: 0.55}]}, steer: away_from_each, weight: 1.5}
      - {name: alignment, see: same_species, steer: match_heading, weight: 1.2}
      - {name: cohesion, see: same_species, steer: toward_centre, weight: 0.6}
      - {name: patrol, steer: {follow_path: [[0.12, 0.68, 0.72], [0.88, 0.58, 0.66]]}, weight: 0.7}
      - {name: amble, steer: set_speed, speed: 0.5, weight: 20}
      - {name: skirt, see: {all: [prey, {within: 0.7}]}, steer: away_from_centre, weight: 1.5}
      - {name: wander, steer: {wander: 5.0}, weight: 0.3}
      - {name: walls, steer: {away_from_walls: 1.0}, weight: 2.5}
      - {name: scenery, steer: {avoid_obstacles: 0.8}, weight: 2}
