# A kelp forest, on four portrait screens and four PCs. Lengths are metres.
# The glass is the plane z = 0, with the tank behind it (z < 0).
# x runs right from the middle of the glass, and y runs up from the sand.
name: Fishtank
seed: 1 # the same seed gives the same tank
ticks_per_second: 60

tank:
  size: [7.0, 2.3, 3.4] # width, height, depth; wider than the wall, because the view spreads

habitat: kelp-forest # the water, light, floor and scenery; or reef, open-sea, or the path of your own file

water: # each key that is left out is the habitat's
  light: 1.0 # from 0, night, to 1, noon; `day: 1200` would pass through dusk and night every 20 minutes

wall:
  eye: [0.0, 1.3, 2.8] # where the visitor stands
  grid: # centred on the glass; panels are named r1c1 onward from the top left
    columns: 4
    rows: 1
    panel_size: [0.9, 1.6] # the lit picture
    bezel: 0.0 # the dark gap between two pictures
    pixels: [1080, 1920]

lettering:
  languages: [en, es] # one or two; a museum's own `fonts` and `logo` go here too

coordinator:
  listen: 127.0.0.1:7400 # for the nodes; any address but loopback needs the wall's key
  web: 127.0.0.1:8080 # for staff

nodes: # each simulates a slab of the tank and draws its panels
  - {name: node-1, panels: [r1c1]}
  - {name: node-2, panels: [r1c2]}
  - {name: node-3, panels: [r1c3]}
  - {name: node-4, panels: [r1c4]}

when_idle: {show: tour, after: 2:00} # left alone for this long, the wall explains itself

population:
  sardine: 9600
  senorita: 200
  bat-ray: {count: 3, start: scattered}
  leopard-shark: {count: 3, start: scattered}
  sea-lion: 1
  garibaldi: {count: 8, start: scattered}
  tuna: 6
  shark: 1
  crab: {count: 12, start: scattered}
  shell: {count: 70, start: scattered}
  jellyfish: {count: 5, start: scattered}
  feeder: 1
  flake: {count: 160, start: stowed} # the feeder releases them
