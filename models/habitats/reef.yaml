# A coral reef in the western Pacific. Lengths are metres.
# x runs right from the middle of the glass, y up from the sand, and the tank is behind the glass (z < 0).
name: reef
made_for: [7.0, 2.3, 3.4] # in a tank of another size, the scenery is scaled to fit
surface: 1.2

water: {surge: 0.04, temperature: [26, 28]}
optics:
  absorption: [0.17, 0.046, 0.02] # red, green and blue, for each metre
  scattering: [0.012, 0.075, 0.115]
  sun: {bearing: 115, elevation: 58} # over the visitors' right shoulders
  waves: {length: 0.3, strength: 1.1}
light: {sun: 1.05, sky: 0.5, room: 2.4, glow: 2.9, depths: 1.2, shafts: 1.1, glare: 0, glitter: 3, dapple: 0.5}
floor: {colour: "#dcd2be", ripples: 0.8, gravel: 0.35, relief: 0.3}
crust: # on the rocks
  base: ["#382c26", "#705f4e"]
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
      - {kind: plates, density: 3, on: sides}
      - {kind: sponge, density: 1.2, on: sides}
      - {kind: fingers, density: 14}
      - {kind: cauliflower, density: 25}
      - {kind: star-coral, density: 14}
      - {kind: soft-coral, density: 14}
      - {kind: sprig, density: 70}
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
    size: [0.34, 0.2, 0.34]
    colours: ["#c2a845", "#8fb060", "#c98f52"]
    pattern: maze
    pattern_size: 0.036
  lobes:
    form: dome
    size: [0.36, 0.24, 0.36]
    colours: ["#d0b050", "#b88a98", "#b0a860"]
    parts: 26
    thickness: 1.25
    pattern: polyps
    pattern_size: 0.008
  sea-fan:
    form: fan
    size: [0.5, 0.48, 0.07]
    colours: ["#e8452e", "#f08c2e", "#c04aa8"]
    parts: 1400
    sway: 0.12
    translucency: 0.6
  anemone:
    form: tentacles
    size: [0.37, 0.2, 0.37]
    colours: ["#f0b060"]
    tips: "#ffd8d8"
    parts: 640
    thickness: 1.05
    sway: 0.7
    translucency: 0.8
    tags: [anemone]

  # The small ones, which are too low to be in a fish's way.
  plates:
    form: table
    size: [0.38, 0.16, 0.38]
    colours: ["#d0783a", "#86b050", "#9a68b8"]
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
    colours: ["#d8a850", "#60a8a0", "#9c80d8", "#c0b850", "#d89070"]
    parts: 120
    thickness: 1.6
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
    size: [0.15, 0.08, 0.15]
    variety: 0.45
    colours: ["#7ab058", "#c8944a", "#58a898", "#c06a50"]
    pattern: cells
    pattern_size: 0.012
    solidity: none
  soft-coral:
    form: branching
    size: [0.13, 0.15, 0.13]
    colours: ["#f0503c", "#ff9a30", "#e858a8"]
    parts: 130
    thickness: 1.3
    sway: 0.3
    translucency: 0.5
    solidity: none
  sprig:
    form: branching
    size: [0.13, 0.07, 0.13]
    colours: ["#b89858", "#90a860", "#c88898", "#d8c890"]
    parts: 30
    thickness: 3
    solidity: none
  rubble: {form: rock, size: [0.05, 0.015, 0.04], variety: 0.8, colours: ["#d8cfbc"], overgrown: 0.3, solidity: none}

place:
  # Two buttresses, with a channel of sand between them.
  - {kind: rock, at: [-2.65, -1.75], size: [1.9, 1.3, 1.5]}
  - {kind: rock, at: [-1.65, -0.85], size: [1.4, 0.56, 0.9]}
  - {kind: rock, at: [-0.75, -0.75], size: [0.9, 0.33, 0.7]}
  - {kind: rock, at: [-1.5, -2.7], size: [1.5, 0.7, 1.1]}
  - {kind: rock, at: [2.8, -2.0], size: [1.8, 1.1, 1.6]}
  - {kind: rock, at: [1.75, -0.85], size: [1.3, 0.5, 0.9]}
  - {kind: rock, at: [0.75, -1.9], size: [1.0, 0.45, 0.85]}
  - {kind: rock, at: [1.8, -3.1], size: [1.4, 0.5, 0.9]}
  - {kind: brain, at: [0.72, -1.85], scale: 1.7, colour: "#e0b048", tags: [cleaning_station]}
  - {kind: anemone, at: [-1.3, -0.62]}
  - {kind: anemone, at: [-0.68, -0.66], colour: "#d8d870", turn: 80}
  - {kind: anemone, at: [1.42, -0.66], colour: "#f890b0", turn: 200}
  - {kind: staghorn, at: [-1.8, -0.95], scale: 1.2, colour: "#7d8fe0"}
  - {kind: staghorn, at: [1.9, -0.95], scale: 1.2, colour: "#e8a850"}
  - {kind: staghorn, at: [-1.3, -2.6], scale: 1.4, colour: "#d088c8"}
  - {kind: staghorn, at: [1.35, -1.75], scale: 1.3, colour: "#b8c060"}
  - {kind: table, at: [-1.95, -1.6], scale: 1.5, colour: "#e0a060", turn: 70, lean: 12}
  - {kind: table, at: [2.15, -1.85], scale: 1.5, colour: "#d89080", turn: 110, lean: 14}
  - {kind: sea-fan, at: [-2.4, -1.8], scale: 1.5, colour: "#e8452e", lean: -14}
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
