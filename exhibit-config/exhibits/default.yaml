# Four portrait screens on four PCs. Lengths are metres.
# The glass is the plane z = 0, with the tank behind it (z < 0).
# x runs right from the middle of the glass, and y runs up from the sand.
name: Fishtank
seed: 1 # the same seed gives the same tank
ticks_per_second: 60

tank:
  size: [7.0, 2.6, 3.2] # width, height, depth; wider than the wall, because the view spreads

wall:
  eye: [0.0, 1.2, 2.8] # where the visitor stands
  grid: # centred on the glass; panels are named r1c1 onward from the top left
    columns: 4
    rows: 1
    panel_size: [0.9, 1.6] # the lit picture
    bezel: 0.0 # the dark gap between two pictures
    pixels: [1080, 1920]

coordinator:
  listen: 127.0.0.1:7400 # for the nodes; any address but loopback needs the wall's key
  web: 127.0.0.1:8080 # for staff

nodes: # each simulates a slab of the tank and draws its panels
  - {name: node-1, panels: [r1c1]}
  - {name: node-2, panels: [r1c2]}
  - {name: node-3, panels: [r1c3]}
  - {name: node-4, panels: [r1c4]}

population:
  sardine: 10000
