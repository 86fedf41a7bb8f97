# A lone hunter that patrols the tank and goes for the weakest.
name: shark
tags: [fish, hunter]

body:
  length: 1.05
  colour: "#62625a"
  variety: 0.05
  profile:
    trunk: 0.83
    height: [0.022, 0.092, 0.134, 0.14, 0.118, 0.085, 0.058, 0.044, 0.026]
    width: [0.05, 0.112, 0.125, 0.12, 0.095, 0.064, 0.036, 0.016, 0.002]
    rise: [-0.006, 0.0, 0.002, 0.002, 0.002, 0.004, 0.01, 0.036]
  fins:
    caudal: {upper: 0.11, lower: 0.07, fork: 0.72}
    dorsal: {at: 0.29, base: 0.13, reach: 0.088, sweep: 0.125, fullness: -0.3}
    adipose: {at: 0.6, base: 0.07, reach: 0.04, sweep: 0.07, fullness: -0.3}
    anal: {at: 0.65, base: 0.045, reach: 0.024, sweep: 0.05, fullness: -0.3}
    pelvic: {at: 0.49, base: 0.06, reach: 0.04, sweep: 0.07}
    pectoral: {at: 0.21, base: 0.1, reach: 0.16, sweep: 0.15, fullness: -0.25}
  eye: {at: [0.062, 0.009], radius: 0.0095, colour: "#5c6650"}
  skin:
    flank: "#9a9c94"
    belly: "#ffffff"
    fins: "#5c5e58"
    shine: 0.3
    fin_opacity: 1.0
    marks: # a leopard shark's saddles and spots, then the gill slits and the mouth
      - {pattern: blotches, colour: "#33332e", count: 8, width: 0.66, along: [0.24, 0.85], up: [0.12, 1.45]}
      - {pattern: blotches, colour: "#34322c", count: 20, width: 0.4, along: [0.25, 0.83], up: [-0.5, 0.4]}
      - {pattern: blotches, colour: "#4a4a44", count: 34, width: 0.4, along: [0.25, 0.83], up: [-0.3, 1.0]}
      - {pattern: blotches, colour: "#3c3c36", count: 4, width: 0.42, along: [0.82, 1.0], up: [-5, 5]}
      - {pattern: bars, colour: "#39434b", count: 5, width: 0.16, along: [0.16, 0.225], up: [-0.5, 0.35]}
      - {pattern: stripes, colour: "#2c3238", count: 1, width: 0.35, along: [0.045, 0.13], up: [-0.7, -0.45]}

swim: {speed: 0.36, min_speed: 0.25, max_speed: 1.3, turn_rate: 70, pitch_rate: 30, max_pitch: 20, drift: 0.2}
eyes: {range: 1.6, field_of_view: 260}
life: {hungry_in: 90, starves_in: 1200, tires_in: 6, bruise: 0.02, decays_in: 90}
diet: {eats: [fish], largest: 0.2, bite: 0.7, meal: 0.6, confused_by: 60}
traits: {aggression: [0.7, 1.0], appetite: [0.8, 1.2]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: tempted, see: prey, steer: toward_nearest, weight: 0.1}
      - {name: visitor, steer: as_steered, speed: 0.8}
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

  - name: hunt
    when: {all: [{above: [hunger, 0.5]}, {not: tired}, {not: resting}, {sees: prey}]}
    rules:
      - {name: chase, see: prey, steer: chase_weakest, weight: 2, speed: 1.3}
      - {name: hunt_walls, steer: {away_from_walls: 0.9}, weight: 2}
    act: bite
    rest: 15

  - name: cruise
    rules:
      - name: patrol
        steer: {follow_path: [[0.22, 0.5, 0.35], [0.5, 0.42, 0.24], [0.78, 0.55, 0.35], [0.5, 0.62, 0.55]]}
      - {name: wander, steer: {wander: 6.0}, weight: 0.3}
      - {name: walls, steer: {away_from_walls: 0.9}, weight: 2}
      - {name: scenery, steer: {avoid_obstacles: 1.0}, weight: 1.5}
