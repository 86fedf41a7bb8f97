# A small silver fish that schools. Lengths are metres, angles degrees and times seconds.
name: sardine
tags: [schooling] # words by which other species' rules can pick it out

body:
  length: 0.075
  colour: "#1d4f6e" # its back

swim:
  speed: 0.34 # cruising
  min_speed: 0.15
  max_speed: 1.0
  turn_rate: 150 # a second
  pitch_rate: 60
  max_pitch: 30
  noise: 4 # the error in the direction that it wants

eyes:
  range: 0.22
  field_of_view: 300
  shape: wedge # a sphere less a wedge behind; also `cone` or `above`

# The first goal whose `when` holds steers, by the weighted sum of its rules' directions.
goals:
  - name: school
    rules:
      - name: separation
        see: {all: [same_species, {within: 0.075}]}
        steer: away_from_each
        weight: 1.2
      - {name: alignment, see: same_species, steer: match_heading, weight: 2.0}
      - {name: cohesion, see: same_species, steer: toward_centre, weight: 0.5}
      # Blended with the others and felt from afar, so that a school turns as one.
      - {name: walls, steer: {away_from_walls: 1.0}, weight: 2.0}
      - {name: wander, steer: {wander: 3.0}, weight: 0.2}
