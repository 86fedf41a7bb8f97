# The bluestreak cleaner wrasse. It dances over its coral head, and goes over any client that stops there.
name: cleaner
tags: [cleaner] # not `fish`, so no hunter eats it

body:
  length: 0.09
  colour: "#78b4e8"
  variety: 0.15
  profile:
    trunk: 0.84
    height: [0.02, 0.12, 0.17, 0.18, 0.165, 0.13, 0.095]
    width: [0.012, 0.06, 0.08, 0.08, 0.06, 0.04, 0.015]
  fins:
    caudal: {upper: 0.09, lower: 0.09, fork: -0.3}
    dorsal: {at: 0.28, base: 0.48, reach: 0.04, sweep: 0.2, fullness: 0.4}
    anal: {at: 0.5, base: 0.26, reach: 0.035, sweep: 0.1, fullness: 0.4}
    pectoral: {at: 0.22, base: 0.04, reach: 0.07, sweep: 0.08, fullness: 0.8}
  eye: {at: [0.085, 0.012], radius: 0.018, colour: "#202430"}
  skin:
    flank: "#e8f0f4"
    belly: "#ffffff"
    fins: "#48a0ff"
    shine: 0.35
    fin_opacity: 0.85
    brushwork: # blue toward the tail, with a black streak that widens along it
      - {colour: "#2c98ff", points: [[0.5, 0.2], [0.45, 0.0], [0.5, -0.2], [1.1, -0.2], [1.1, 0.2]], soft: 0.1}
      - {colour: "#080a14", points: [[-0.02, 0.012], [0.4, 0.035], [1.02, 0.055], [1.02, -0.045], [0.4, -0.005], [-0.02, -0.004]]}

swim: {speed: 0.13, max_speed: 0.6, acceleration: 3, turn_rate: 320, pitch_rate: 220, max_pitch: 55, drift: 0.2, coasting: {every: 0.5, glide: 0.25, swing: 0.6}}
eyes: {range: 1.2, field_of_view: 360}
reaction_time: 0.1
life: {lifespan: 14000}
shelters_in: [cleaning_station]
traits: {twistedness: [0.7, 1.3]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: visitor, steer: as_steered, speed: 0.4}

  - name: avoid_wall
    when: {near_wall: 0.06}
    rules:
      - {name: turn_back, steer: {away_from_walls: 0.3}}

  - name: clean
    when: {all: [{near_scenery: {tag: cleaning_station, within: 0.9}}, {sees: {all: [{tag: client}, {doing: be_cleaned}, {within: 0.9}]}}]}
    rules:
      - {name: attend, see: {all: [{tag: client}, {doing: be_cleaned}, {beyond: 0.07}, {within: 0.9}]}, steer: toward_nearest, weight: 2, speed: 0.22}
      - {name: go_over, steer: {wander: 0.7}}
      - {name: clean_scenery, steer: {avoid_obstacles: 0.08}, weight: 2}

  - name: dance
    rules:
      - {name: to_the_station, when: {not: {near_scenery: {tag: cleaning_station, within: 0.18}}}, steer: {toward_scenery: {tag: cleaning_station, within: 10}}, weight: 1.5, speed: 0.25}
      - {name: show_itself, when: {near_scenery: {tag: cleaning_station, within: 0.06}}, steer: {away_from_scenery: {tag: cleaning_station, within: 0.1}}}
      - {name: above_it, steer: {keep_height: [0.25, 0.6]}, weight: 0.5}
      - {name: make_room, see: {all: [same_species, {within: 0.1}]}, steer: away_from_nearest}
      - {name: jig, steer: {wander: 0.8}, weight: 0.8}
      - {name: walls, steer: {away_from_walls: 0.25}, weight: 3}
      - {name: scenery, steer: {avoid_obstacles: 0.15}, weight: 4}
