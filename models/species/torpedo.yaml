# Homes on a ship, and is spent when it strikes.
name: torpedo

body:
  length: 0.14
  colour: "#30363b"
  variety: 0
  motion: rigid
  profile: {trunk: 0.88, height: [0.0, 0.13, 0.13, 0.13, 0.13, 0.05], width: [0.0, 0.13, 0.13, 0.13, 0.13, 0.05]}
  fins:
    caudal: {upper: 0.09, lower: 0.09}
  eye: null
  skin:
    flank: "#8a949b"
    belly: "#59636b"
    fin_opacity: 1.0
    marks:
      - {pattern: bars, colour: "#d92b1d", count: 1, width: 1, along: [0.0, 0.16], up: [-2, 2]}

swim: {speed: 0.7, turn_rate: 120, drift: 0}
eyes: {range: 3.0, field_of_view: 360}
life: {lifespan: 12, decays_in: 0, reborn_in: null}
diet: {eats: [vessel], largest: 100, bite: 0.45, spent_by_biting: true}

goals:
  - name: home
    rules:
      - {name: chase, see: prey, steer: chase_nearest}
    act: bite
