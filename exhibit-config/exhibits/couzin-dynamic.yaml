# The model of Couzin, Krause, James, Ruxton and Franks (2002), where it makes a dynamic parallel group:
# alignment out to 4 body lengths, and attraction out to 14. A body length is 0.05 m.
name: Couzin dynamic
seed: 1
ticks_per_second: 10

tank:
  size: [9.0, 6.0, 7.0]
wall:
  eye: [0.0, 3.0, 3.0]

population:
  agent: {count: 100, start: swarm}

species:
  - name: agent
    body: {length: 0.05}
    swim: {speed: 0.15, turn_rate: 40, noise: 2.865}
    eyes: {range: 0.7, field_of_view: 270}
    goals:
      - name: repel
        when: {senses: {within: 0.05}}
        rules:
          - {name: repulsion, see: {within: 0.05}, steer: away_from_each_equally, all_round: true}
      - name: school
        rules:
          - {name: alignment, see: {all: [{beyond: 0.05}, {within: 0.2}]}, steer: match_heading}
          - {name: attraction, see: {beyond: 0.2}, steer: toward_each}
          # The model is of open water. This is felt only near the tank's walls.
          - {name: walls, steer: {away_from_walls: 2.0}, weight: 0.5}
