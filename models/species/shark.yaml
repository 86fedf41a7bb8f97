# A lone hunter that patrols the tank and goes for the weakest.
name: shark
tags: [fish, hunter]

body:
  length: 1.05
  colour: "#242c34"
  variety: 0.05
  profile:
    trunk: 0.85
    height: [0.016, 0.108, 0.158, 0.172, 0.156, 0.12, 0.08, 0.052, 0.046]
    width: [0.03, 0.105, 0.135, 0.14, 0.12, 0.088, 0.056, 0.034, 0.002]
    rise: [0.008, 0.0, 0.0, 0.002, 0.002, 0.003, 0.005, 0.012]
  fins:
    caudal: {upper: 0.15, lower: 0.105, fork: 0.72}
    dorsal: {at: 0.31, base: 0.15, reach: 0.105, sweep: 0.125, fullness: -0.25}
    adipose: {at: 0.66, base: 0.045, reach: 0.018, sweep: 0.04, fullness: -0.3}
    anal: {at: 0.68, base: 0.04, reach: 0.016, sweep: 0.04, fullness: -0.3}
    pelvic: {at: 0.53, base: 0.06, reach: 0.035, sweep: 0.065}
    pectoral: {at: 0.23, base: 0.115, reach: 0.27, sweep: 0.21, fullness: -0.25}
  eye: {at: [0.065, 0.014], radius: 0.006, colour: "#101418"}
  skin:
    flank: "#48525a"
    belly: "#f4f4f0"
    fins: "#38424a"
    shine: 0.35
    fin_opacity: 1.0
    marks: # a faint mottle, and the gill slits
      - {pattern: blotches, colour: "#3a444c", count: 40, width: 0.45, along: [0.2, 0.84], up: [-0.15, 0.7]}
      - {pattern: bars, colour: "#343c44", count: 5, width: 0.16, along: [0.17, 0.245], up: [-0.5, 0.35]}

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
