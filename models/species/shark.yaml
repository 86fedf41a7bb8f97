# A lone hunter that patrols the tank and goes for the weakest.
name: shark
tags: [fish, hunter]

body:
  length: 1.05
  colour: "#3c4246"
  variety: 0.05
  gait: {sway: 0.11, waves: 0.8, stiff: 0.1, flex: 0.25}
  mouth: {hinge: [0.135, -0.028], gape: 28, ajar: 0.08, pant: 0.07, breath: 2.2, gills: 0.19, colour: "#503034"}
  eye: {at: [0.068, 0.006], radius: 0.005, colour: "#4c5448"}
  sculpt:
    belly_line: [0.0, -0.12, -0.3, -0.16, -0.2, -0.25, -0.45, -1.2]
    belly_blur: 0.1
    mottle: 0.13
    pieces:
      - name: trunk
        waist: -0.15
        sections: # along, top, bottom, width
          - [0.003, 0.001, -0.008, 0.016]
          - [0.022, 0.012, -0.017, 0.048]
          - [0.065, 0.029, -0.031, 0.086]
          - [0.13, 0.049, -0.051, 0.118]
          - [0.22, 0.07, -0.068, 0.14]
          - [0.33, 0.08, -0.074, 0.144]
          - [0.46, 0.069, -0.064, 0.122]
          - [0.59, 0.045, -0.039, 0.076]
          - [0.7, 0.023, -0.018, 0.042]
          - [0.76, 0.018, -0.011, 0.026]
          - [0.82, 0.032, 0.004, 0.012]
      - {name: jaw, moves_as: jaw, colour: "#b0b0aa", under: "#e0dcd4", sections: [[0.07, -0.022, -0.034, 0.032], [0.09, -0.018, -0.043, 0.068], [0.12, -0.016, -0.051, 0.09], [0.18, -0.018, -0.056, 0.085]]}
      - {name: tooth, moves_as: jaw, join: 0, thickness: 0.4, colour: "#e8e4d8", under: "#e8e4d8", rim: "#e8e4d8", repeat: [5, 0.0068, 0.0002, 0.0048], ribs: [[0.069, -0.027, 0.01, 0.007], [0.0725, -0.0165, 0.0095, 0.0005]]}
      - {name: dorsal, thickness: 0.09, ribs: [[0.285, 0.058, 0, 0.165], [0.312, 0.088, 0, 0.112], [0.345, 0.125, 0, 0.075], [0.382, 0.156, 0, 0.044], [0.416, 0.172, 0, 0.016]]}
      - {name: second_dorsal, join: 0.005, ribs: [[0.615, 0.026, 0, 0.07], [0.636, 0.042, 0, 0.032], [0.654, 0.058, 0, 0.01]]}
      - {name: anal, join: 0.005, ribs: [[0.62, -0.02, 0, 0.065], [0.642, -0.038, 0, 0.03], [0.668, -0.055, 0, 0.009]]}
      - {name: upper_lobe, thickness: 0.11, join: 0.007, rim: "#1c2024", ribs: [[0.745, -0.002, 0, 0.1], [0.772, 0.028, 0, 0.092], [0.82, 0.07, 0, 0.076], [0.875, 0.11, 0, 0.056], [0.91, 0.132, 0, 0.06], [0.965, 0.16, 0, 0.02]]}
      - {name: lower_lobe, join: 0.007, rim: "#1c2024", ribs: [[0.75, 0.01, 0, 0.095], [0.768, -0.018, 0, 0.074], [0.802, -0.055, 0, 0.046], [0.845, -0.086, 0, 0.011]]}
      - {name: pectoral, ribs: [[0.195, -0.032, 0.04, 0.1], [0.214, -0.05, 0.075, 0.082], [0.245, -0.076, 0.125, 0.056], [0.288, -0.1, 0.172, 0.03], [0.322, -0.113, 0.196, 0.01]]}
      - {name: pelvic, join: 0.006, ribs: [[0.47, -0.04, 0.025, 0.075], [0.497, -0.06, 0.052, 0.046], [0.525, -0.076, 0.072, 0.014]]}
    dapples:
      - {pattern: clouds, colour: "#363e46", size: 0.05, width: 0.4, opacity: 0.25, up: [0, 2]}
  skin:
    flank: "#666c6e"
    belly: "#fff8ee"
    fins: "#3e4448"
    shine: 0.15
    wetness: 0.2
    brushwork:
      - {colour: "#c0c6c6", points: [[0.3, -0.008], [0.42, -0.012], [0.56, -0.02]], width: 0.01, soft: 0.009, opacity: 0.4}
      - {colour: "#20262c", points: [[0.158, 0.012], [0.163, -0.006], [0.16, -0.028]], width: 0.0022, soft: 0.0012, repeat: [5, 0.0135, -0.0006]} # gill slits
      - {colour: "#3c4044", from: below, points: [[0.032, 0.016], [0.037, 0.028]], width: 0.003} # a nostril

swim: {speed: 0.36, min_speed: 0.25, max_speed: 1.3, turn_rate: 70, pitch_rate: 30, max_pitch: 20, drift: 0.2, girth: 0.22}
eyes: {range: 1.6, field_of_view: 260}
reaction_time: 0.1
life: {hungry_in: 260, starves_in: 1200, tires_in: 6, bruise: 0.02, decays_in: 90}
diet: {eats: [fish], largest: 0.2, meal: 0.8, confused_by: 200}
traits: {aggression: [0.7, 1.0], appetite: [0.8, 1.2]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: tempted, see: prey, steer: toward_nearest, weight: 0.1}
      - {name: visitor, steer: as_steered, speed: 0.7}
    act: bite

  - name: avoid_wall
    when: {near_wall: 0.35}
    rules:
      - {name: turn_back, steer: {away_from_walls: 0.9}}

  - name: avoid_collision
    when: {obstacle_ahead: 0.6}
    rules:
      - {name: dodge_scenery, steer: {avoid_obstacles: 0.9}}
      - {name: dodge_walls, steer: {away_from_walls: 0.9}}

  - name: hunt # it snaps at fish that stray near, and charges from afar only when it is famished
    when: {all: [{above: [hunger, 0.45]}, {not: tired}, {not: resting}, {any: [{sees: {all: [prey, {within: 0.78}]}}, {all: [{above: [hunger, 0.85]}, {sees: prey}]}]}]}
    rules:
      - {name: chase, see: {all: [prey, {within: 0.78}]}, steer: chase_weakest, weight: 2, speed: 1.3}
      - {name: charge, see: prey, steer: toward_nearest, speed: 1.3}
      - {name: hunt_walls, steer: {away_from_walls: 0.9}, weight: 2}
    act: bite
    rest: 15

  - name: cruise
    rules:
      - name: patrol
        steer: {follow_path: [[0.22, 0.5, 0.35], [0.5, 0.42, 0.24], [0.78, 0.55, 0.35], [0.5, 0.62, 0.55]]}
      - {name: skirt, see: {all: [prey, {within: 1.4}]}, steer: away_from_centre, weight: 1.0}
      - {name: wander, steer: {wander: 6.0}, weight: 0.3}
      - {name: walls, steer: {away_from_walls: 0.9}, weight: 2}
      - {name: scenery, steer: {avoid_obstacles: 1.0}, weight: 1.5}
