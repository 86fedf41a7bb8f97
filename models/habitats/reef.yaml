# A coral reef in the western Pacific. Lengths are metres.
# x runs right from the middle of the glass, y up from the sand, and the tank is behind the glass (z < 0).
name: reef
made_for: [7.0, 2.3, 3.4] # in a tank of another size, the scenery is scaled to fit
surface: 1.2

water: {surge: 0.04, temperature: [26, 28]}
optics:
  absorption: [0.17, 0.053, 0.016] # red, green and blue, for each metre
  scattering: [0.011, 0.066, 0.118]
  sun: {bearing: 115, elevation: 58} # over the visitors' right shoulders
  waves: {length: 0.3, strength: 1.1}
light: {sun: 1.05, sky: 0.56, room: 2.3, glow: 2.9, depths: 1.2, shafts: 1.1, glare: 0, glitter: 3.2, dapple: 0.55}
floor: {colour: "#e0d8cc", ripples: 0.8, gravel: 0.35, relief: 0.3}
crust: # on the rocks
  base: ["#30241f", "#665444"]
  patches: ["#666030", "#8f566b", "#6b3c2c", "#70508a", "#d98a33", "#c2483f", "#b5a888"]
specks: {motes: 0.4}

kinds:
  rock:
    form: rock
    size: [1.5, 0.6, 1.2]
    variety: 0.4
    parts: 22
    tags: [rock]
    grows:
      - {kind: table, density: 1.3, on: sides}
      - {kind: staghorn, density: 1.6, on: top}
      - {kind: sea-fan, density: 0.5, on: sides}
      - {kind: brain, density: 0.7}
      - {kind: lobes, density: 0.9}
      - {kind: plates, density: 6}
      - {kind: sponge, density: 1.2, on: sides}
      - {kind: soft-coral, density: 3}
      - {kind: fingers, density: 12}
      - {kind: cauliflower, density: 25}
      - {kind: star-coral, density: 25}
      - {kind: sprig, density: 40}
      - {kind: fingers, density: 1.5, on: foot}
      - {kind: star-coral, density: 2, on: foot}
      - {kind: rubble, density: 25, on: foot}
  far-rock: # with fewer and larger corals, which read from a distance
    form: rock
    size: [2.2, 0.7, 1.6]
    variety: 0.4
    parts: 22
    grows:
      - {kind: table, density: 1.1, scale: 1.6}
      - {kind: staghorn, density: 1.2, on: top, scale: 1.5}
      - {kind: sea-fan, density: 0.4, on: top, scale: 1.2}
      - {kind: lobes, density: 0.7, scale: 1.5}
      - {kind: plates, density: 2, on: sides, scale: 1.6}
      - {kind: fingers, density: 7, scale: 1.6}
      - {kind: cauliflower, density: 7, scale: 1.5}

  # The large corals, which fish swim round or hide in.
  staghorn:
    form: branching
    size: [0.5, 0.32, 0.5]
    colours: ["#c9a35c", "#7d8fe0", "#b08ad0", "#a8b860"]
    tips: "#f2f0ff"
    parts: 70
    pattern: polyps
    pattern_size: 0.006
    solidity: soft
    tags: [coral]
  table:
    form: table
    size: [0.6, 0.2, 0.55]
    colours: ["#d0a058", "#a0b068", "#d88a70", "#88a8a8"]
    tips: "#f5ecd8"
    spread: 0.9
  brain:
    form: dome
    size: [0.34, 0.18, 0.34]
    colours: ["#b89840", "#909858", "#c07848"]
    pattern: maze
    pattern_size: 0.036
  lobes:
    form: dome
    size: [0.36, 0.2, 0.36]
    colours: ["#d0b050", "#b88a98", "#b0a860"]
    parts: 40
    thickness: 1.1
    pattern: polyps
    pattern_size: 0.008
  boulder-coral:
    form: dome
    size: [0.62, 0.3, 0.55]
    colours: ["#b89858", "#987898"]
    parts: 40
    thickness: 1.05
    pattern: polyps
    pattern_size: 0.02
  whorl:
    form: table
    size: [0.62, 0.26, 0.55]
    colours: ["#c87038", "#789050"]
    tips: "#f8e8c0"
    parts: 9
    spread: 0.7
    pattern: polyps
    pattern_size: 0.007
  sea-fan:
    form: fan
    size: [0.5, 0.48, 0.07]
    colours: ["#f04a28", "#f08c2e", "#c04aa8"]
    parts: 2000
    thickness: 1.15
    sway: 0.12
    translucency: 0.6
  anemone:
    form: tentacles
    size: [0.38, 0.19, 0.38]
    colours: ["#f0b078"]
    tips: "#ffb4d0"
    parts: 420
    thickness: 1.4
    spread: 0.8
    sway: 0.7
    translucency: 0.8
    tags: [anemone]

  # The small ones, which are too low to be in a fish's way.
  plates:
    form: table
    size: [0.38, 0.16, 0.38]
    colours: ["#e07030", "#88a048", "#9a68b8", "#d85840"]
    parts: 6
    spread: 0.65
    pattern: polyps
    pattern_size: 0.007
    solidity: none
  sponge:
    form: tubes
    size: [0.16, 0.2, 0.16]
    colours: ["#a060d0", "#e8b030", "#e0663a"]
    pattern: cells
    pattern_size: 0.009
    solidity: none
  fingers:
    form: branching
    size: [0.3, 0.15, 0.3]
    colours: ["#b89050", "#689890", "#9080b8", "#a89850", "#b88060"]
    variety: 0.45
    parts: 120
    thickness: 1.8
    spread: 0.45
    pattern: polyps
    pattern_size: 0.005
    solidity: none
  cauliflower:
    form: branching
    size: [0.21, 0.13, 0.21]
    colours: ["#e8709a", "#d8a070", "#c060b8", "#e0c878"]
    parts: 110
    thickness: 2.8
    spread: 0.85
    pattern: polyps
    pattern_size: 0.006
    solidity: none
  star-coral:
    form: dome
    size: [0.19, 0.06, 0.19]
    variety: 0.45
    colours: ["#8a9850", "#c8944a", "#689080", "#c06a50"]
    pattern: cells
    pattern_size: 0.012
    solidity: none
  soft-coral:
    form: branching
    size: [0.17, 0.15, 0.17]
    colours: ["#f84830", "#ff9a20", "#f05098", "#ffd030"]
    parts: 160
    thickness: 1.7
    sway: 0.3
    translucency: 0.5
    solidity: none
  sprig:
    form: branching
    size: [0.13, 0.07, 0.13]
    colours: ["#907848", "#788050", "#986870"]
    parts: 30
    thickness: 3
    solidity: none
  rubble: {form: rock, size: [0.05, 0.015, 0.04], variety: 0.8, colours: ["#d8cfbc"], overgrown: 0.3, solidity: none}

place:
  # Two buttresses, with a channel of sand between them.
  - {kind: rock, at: [-2.65, -1.75], size: [1.9, 1.3, 1.5]}
  - {kind: rock, at: [-1.65, -0.85], size: [1.4, 0.56, 0.9]}
  - {kind: rock, at: [-0.75, -0.75], size: [0.9, 0.33, 0.7]}
  - {kind: rock, at: [-1.6, -1.55], size: [0.8, 0.66, 0.7]}
  - {kind: rock, at: [-1.5, -2.7], size: [1.5, 0.7, 1.1]}
  - {kind: rock, at: [2.8, -2.0], size: [1.8, 1.1, 1.6]}
  - {kind: rock, at: [1.75, -0.85], size: [1.3, 0.5, 0.9]}
  - {kind: rock, at: [0.75, -1.9], size: [1.0, 0.45, 0.85]}
  - {kind: rock, at: [1.8, -3.1], size: [1.4, 0.5, 0.9]}
  - {kind: brain, at: [0.72, 0.33, -1.82], size: [0.6, 0.34, 0.6], colour: "#c89838", tags: [cleaning_station]}
  - {kind: brain, at: [-1.9, 0.26, -0.55], size: [0.5, 0.25, 0.45], colour: "#789060"}
  - {kind: boulder-coral, at: [-0.95, 0.02, -1.45], size: [0.7, 0.5, 0.65], colour: "#a88050"}
  - {kind: boulder-coral, at: [1.6, 0.3, -2.9], size: [0.9, 0.5, 0.7], colour: "#d0b070"}
  - {kind: whorl, at: [-2.25, 0.62, -1.2], colour: "#a8b058"}
  - {kind: whorl, at: [1.95, 0.2, -0.52], colour: "#e87838", scale: 0.9}
  - {kind: anemone, at: [-1.3, 0.35, -0.62]}
  - {kind: anemone, at: [-0.68, -0.66], colour: "#c8e0a0", turn: 80}
  - {kind: anemone, at: [1.42, -0.66], colour: "#f8c8b8", turn: 200}
  - {kind: staghorn, at: [-1.8, -0.95], scale: 1.2, colour: "#7d8fe0"}
  - {kind: staghorn, at: [1.9, -0.95], scale: 1.2, colour: "#e8a850"}
  - {kind: staghorn, at: [-1.3, -2.6], scale: 1.4, colour: "#d088c8"}
  - {kind: staghorn, at: [1.35, -1.75], scale: 1.3, colour: "#b8c060"}
  - {kind: table, at: [-1.58, -1.55], scale: 1.45, colour: "#d89858", turn: 90, lean: 8}
  - {kind: table, at: [2.15, -1.85], scale: 1.5, colour: "#d88870", turn: 90, lean: 8}
  - {kind: sea-fan, at: [-2.4, -1.8], scale: 1.5, colour: "#ff5a28", lean: -14}
  - {kind: sea-fan, at: [2.55, -1.9], scale: 1.5, colour: "#c04aa8", lean: 12}
  # Beyond the tank, the channel winds on between ridges and pinnacles.
  - {kind: far-rock, at: [-3.2, -5.2], size: [2.6, 1.25, 1.8]}
  - {kind: far-rock, at: [-1.5, -5.6], size: [1.5, 0.45, 1.2]}
  - {kind: far-rock, at: [3.9, -5.4], size: [2.8, 1.3, 1.8]}
  - {kind: far-rock, at: [1.9, -5.2], size: [1.3, 0.4, 1.1]}
  - {kind: far-rock, at: [-2.6, -8.0], size: [2.0, 2.0, 1.8]}
  - {kind: far-rock, at: [2.6, -8.4], size: [2.6, 1.6, 1.8]}
  - {kind: far-rock, at: [-0.7, -8.6], size: [1.6, 0.6, 1.2]}

strew: # for the view
  - {kind: far-rock, count: 3, x: [-9, -4.5], z: [-4.6, -8], scale: 1.5}
  - {kind: far-rock, count: 3, x: [5, 9], z: [-4.6, -8], scale: 1.5}
  - {kind: far-rock, count: 7, x: [-10, 10], z: [-11, -14], scale: 1.6}
