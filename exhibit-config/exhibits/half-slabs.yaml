# The rack of Neri's Virtual Fishtank (1997): four slabs, each split into an upper and a lower half.
name: Half-slabs
seed: 1

tank:
  size: [7.0, 2.6, 3.2]

wall:
  eye: [0.0, 1.2, 2.8]
  grid: {columns: 4, rows: 2, panel_size: [0.9, 0.8], pixels: [1080, 960]}

# `owns` lists boxes of water. A side that is left out, here z, spans the tank.
nodes:
  - {name: upper-1, panels: [r1c1], owns: [{x: [-3.5, -1.75], y: [1.3, 2.6]}]}
  - {name: upper-2, panels: [r1c2], owns: [{x: [-1.75, 0.0], y: [1.3, 2.6]}]}
  - {name: upper-3, panels: [r1c3], owns: [{x: [0.0, 1.75], y: [1.3, 2.6]}]}
  - {name: upper-4, panels: [r1c4], owns: [{x: [1.75, 3.5], y: [1.3, 2.6]}]}
  - {name: lower-1, panels: [r2c1], owns: [{x: [-3.5, -1.75], y: [0.0, 1.3]}]}
  - {name: lower-2, panels: [r2c2], owns: [{x: [-1.75, 0.0], y: [0.0, 1.3]}]}
  - {name: lower-3, panels: [r2c3], owns: [{x: [0.0, 1.75], y: [0.0, 1.3]}]}
  - {name: lower-4, panels: [r2c4], owns: [{x: [1.75, 3.5], y: [0.0, 1.3]}]}

population:
  sardine: 10000
