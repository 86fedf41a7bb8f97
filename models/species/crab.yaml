# Walks the sand and sees only upward. It feels for shells, picks up one that it meets, and
# puts it down by the next that it meets. Nothing tells it to make piles, and yet piles grow.
name: crab

body:
  length: 0.075
  colour: "#b02e14"
  motion: walk
  profile:
    trunk: 1.0
    height: [0.1, 0.38, 0.45, 0.38, 0.1]
    width: [0.6, 1.25, 1.35, 1.05, 0.5]
    rise: [0.12]
  fins: {}
  eye: null
  limbs:
    - {points: [[0.35, 0.05, 0.55], [0.25, 0.22, 1.0], [0.15, -0.45, 1.3]], radius: [0.07, 0.06, 0.01], count: 2}
    - {points: [[0.5, 0.05, 0.55], [0.52, 0.24, 1.05], [0.55, -0.45, 1.4]], radius: [0.07, 0.06, 0.01], count: 2}
    - {points: [[0.65, 0.05, 0.5], [0.78, 0.22, 0.95], [0.95, -0.45, 1.25]], radius: [0.07, 0.06, 0.01], count: 2}
    - {points: [[0.8, 0.05, 0.4], [1.0, 0.18, 0.7], [1.25, -0.45, 0.9]], radius: [0.06, 0.05, 0.01], count: 2}
    - {points: [[0.2, 0.05, 0.5], [-0.2, 0.1, 0.6], [-0.4, 0.12, 0.12]], radius: [0.07, 0.15, 0.02], count: 2}
    - {points: [[0.1, 0.2, 0.15], [0.05, 0.35, 0.17], [0.03, 0.48, 0.18]], radius: [0.03, 0.03, 0.05], count: 2}
  skin: {flank: "#d9512a", belly: "#f0c9a0", fins: "#d4552b", shine: 0.1, fin_opacity: 1.0}

swim: {speed: 0.07, max_speed: 0.25, turn_rate: 160, medium: floor, drift: 0}
eyes: {range: 0.6, shape: above}
life: {hungry_in: 200}
diet: {scavenges: true, bite: 0.35}
traits: {twistedness: [0.6, 1.4]}

goals:
  - name: steered
    when: steered
    rules:
      - {name: visitor, steer: as_steered, speed: 0.2}

  - name: avoid_collision
    when: {obstacle_ahead: 0.08}
    rules:
      - {name: dodge_scenery, steer: {avoid_obstacles: 0.15}}
      - {name: shuffle, steer: {wander: 1.0}, weight: 0.5}

  - name: flee
    when: {sees: {tag: hunter}}
    rules:
      - {name: scuttle, see: {tag: hunter}, steer: away_from_nearest, speed: 0.25}
      - {name: flee_walls, steer: {away_from_walls: 0.3}, weight: 2}

  # Now and then it gives up what it is at, and walks off. So it is never held in a cleft, or by what it cannot reach.
  - name: ramble
    when: {chance: 0.06}
    lasts: 5
    rules:
      - {name: walk_off, steer: {wander: 4.0}, speed: 0.12}
      - {name: ramble_scenery, steer: {avoid_obstacles: 0.1}, weight: 2}

  - name: eat
    when: {all: [{above: [hunger, 0.1]}, {senses: food}]}
    rules:
      - {name: scavenge, see: food, steer: toward_nearest, all_round: true, speed: 0.12}
    act: bite

  - name: stack
    when: {all: [carrying, {not: resting}, {senses: {all: [{species: shell}, {within: 0.3}]}}]}
    rules:
      - {name: to_pile, see: {all: [{species: shell}, {within: 0.3}]}, steer: toward_nearest, all_round: true}
    act: put_down
    rest: 9

  - name: gather
    when: {all: [{not: carrying}, {not: resting}, {senses: {all: [{species: shell}, {within: 0.3}]}}]}
    rules:
      - {name: to_shell, see: {all: [{species: shell}, {within: 0.3}]}, steer: toward_nearest, all_round: true}
    act: pick_up
    rest: 9

  - name: cruise
    rules:
      - {name: wander, steer: {wander: 8.0}, weight: 0.25}
      - {name: walls, steer: {away_from_walls: 0.15}, weight: 2}
      - {name: scenery, steer: {avoid_obstacles: 0.2}, weight: 2}
