# A forest of giant kelp off California. Lengths are metres.
# x runs right from the middle of the glass, y up from the sand, and the tank is behind the glass (z < 0).
name: kelp-forest
made_for: [7.0, 2.3, 3.4] # in a tank of another size, the scenery is scaled to fit
surface: 1.12 # in heights of the tank, so that the kelp towers over the fish

water: {surge: 0.05, temperature: [12, 16]}
optics:
  absorption: [0.2, 0.088, 0.056] # red, green and blue, for each metre
  scattering: [0.014, 0.054, 0.084]
  sun: {bearing: -10, elevation: 40} # ahead of the visitors, so that it shines through the fronds
light: {shafts: 1.2, glitter: 0.8}
floor: {colour: "#baad95", ripples: 1, gravel: 0.5}
crust: # on the rocks
  base: ["#404033", "#857869"]
  patches: ["#5c5e33", "#8f6b6e", "#61362e", "#755e75", "#bd7533", "#a84d4d", "#ada88f"]
specks: {motes: 1, bubbles: 1}

kinds:
  kelp:
    form: plant
    size: [0.18, 10, 0.18] # taller than the tank, so it goes on along the surface
    colours: ["#d8a924", "#cfa622", "#e0aa26"]
    crown: 1.6
    tags: [kelp]
    companions: 3
    grows: [{kind: cobble, on: base}, {kind: holdfast, on: base}]
  canopy-kelp:
    form: plant
    size: [0.18, 10, 0.18]
    colours: ["#d8a924", "#e0aa26"]
    parts: 10
    spread: 0.4
    crown: 2.2
    tags: [kelp]
    grows: [{kind: cobble, on: base}, {kind: holdfast, on: base}]
  holdfast: {form: roots, size: [0.32, 0.14, 0.32], colours: ["#a58039"]}
  cobble: {form: rock, size: [0.34, 0.045, 0.28], variety: 0.1, solidity: none}
  rock:
    form: rock
    size: [0.8, 0.27, 0.6]
    variety: 0.45
    tags: [rock]
    companions: 2
    grows:
      - {kind: sea-fan, density: 6, on: top}
      - {kind: urchin, density: 5}
      - {kind: surfgrass, density: 5, on: foot}
      - {kind: red-algae, density: 55}
      - {kind: pebble, density: 45, on: foot}
  pebble: {form: rock, size: [0.06, 0.017, 0.045], variety: 0.8, overgrown: 0.6, solidity: none}
  red-algae:
    form: bush
    size: [0.17, 0.1, 0.17]
    colours: ["#a53943", "#8c8233", "#bd7282", "#80433e"]
    sway: 0.4
    translucency: 0.4
  surfgrass: {form: grass, size: [0.2, 0.16, 0.2], colours: ["#668c39"], sway: 0.6, translucency: 0.5}
  sea-fan:
    form: fan
    size: [0.22, 0.2, 0.03]
    colours: ["#dd583e", "#d59050"]
    parts: 250
    sway: 0.15
    translucency: 0.4
    solidity: none
  urchin: {form: spines, size: [0.08, 0.06, 0.08], colours: ["#9a50c0"]}

place:
  - {kind: rock, at: [-2.05, -1.0], size: [1.1, 0.75, 0.8]}
  - {kind: rock, at: [2.3, -1.3], size: [1.0, 0.5, 0.9]}
  - {kind: kelp, at: [-1.95, -0.45]}
  - {kind: kelp, at: [2.0, -0.7]}

strew:
  # The front of the tank is left open for the schools.
  - {kind: rock, count: 7, z: [-1.4, -3.2]}
  - {kind: canopy-kelp, count: 5, z: [-2.45, -3.4]}
  # Beyond the tank, for the view.
  - {kind: rock, count: 7, x: [-5.5, 5.5], z: [-4, -9], scale: 1.8}
  - {kind: kelp, count: 15, x: [-5.5, 5.5], z: [-3.9, -9.3]}
