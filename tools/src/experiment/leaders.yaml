# Fish in open water that match velocity with those they see and move toward their centre.
name: Leaders
ticks_per_second: 10
tank:
  size: [200, 200, 200]
population:
  fish: 100
species:
  - name: fish
    swim: {speed: 0.2, turn_rate: 90, noise: 5}
    eyes: {range: 0.8, field_of_view: 300}
    goals:
      - name: school
        rules:
          - {name: separation, see: {within: 0.1}, steer: away_from_each, weight: 2}
          - {name: alignment, steer: match_heading}
          - {name: cohesion, steer: toward_centre}
          - {name: errand, steer: as_sent, weight: 0.5}
