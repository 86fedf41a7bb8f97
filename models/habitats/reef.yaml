# A coral reef in the western Pacific. Lengths are metres.
# x runs right from the middle of the glass, y up from the sand, and the tank is behind the glass (z < 0).
name: reef
made_for: [7.0, 2.3, 3.4] # in a tank of another size, the scenery is scaled to fit
surface: 1.2

water: {surge: 0.04, temperature: [26, 28]}
optics:
  absorption: [0.13, 0.035, 0.018] # red, green and blue, for each metre
  scattering: [0.008, 0.045, 0.075]
  sun: {bearing: 75, elevation: 58}
  waves: {length: 0.24, strength: 1}
light: {sun: 1, room: 1.5, glow: 1.3, shafts: 1, glare: 0.3}
floor: {colour: "#f0e6d2", ripples: 0.7, gravel: 0.35, relief: 0.4}
crust: # on the rocks
  base: ["#4a4038", "#8f8270"]
  patches: ["#77703f", "#a3687e", "#7a4a38", "#86609a", "#d98a33", "#c2483f", "#c9c2a5"]
specks: {motes: 0.4}

kinds:
  rock:
    form: rock
    size: [1.5, 0.6, 1.2]
    variety: 0.4
    parts: 22
    tags: [rock]
    companions: 2
    grows:
      - {kind: table, density: 0.9, on: sides}
      - {kind: staghorn, density: 1.2, on: top}
      - {kind: sea-fan, density: 0.5, on: sides}
      - {kind: brain, density: 0.7}
      - {kind: lobes, density: 0.8}
      - {kind: plates, density: 1.5, on: sides}
      - {kind: sponge, density: 0.8, on: sides}
      - {kind: fingers, density: 9}
      - {kind: cauliflower, density: 14}
      - {kind: star-coral, density: 12}
      - {kind: soft-coral, density: 8}
      - {kind: sprig, density: 30}
      - {kind: cauliflower, density: 2, on: foot}
      - {kind: star-coral, density: 2, on: foot}
      - {kind: rubble, density: 25, on: foot}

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
    colours: ["#b89a60", "#8fae72", "#c08a78", "#7fa8a0"]
    tips: "#f5ecd8"
    spread: 0.9
  brain:
    form: dome
    size: [0.32, 0.22, 0.32]
    colours: ["#c2a845", "#8fb060", "#c98f52"]
    pattern: maze
    pattern_size: 0.036
  lobes:
    form: dome
    size: [0.36, 0.28, 0.36]
    colours: ["#c7b25a", "#9d86c0", "#a9b068"]
    parts: 22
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
    colours: ["#d9b070"]
    tips: "#ffe6f0"
    parts: 520
    sway: 0.7
    translucency: 0.5
    tags: [anemone]

  # The small ones, which are too low to be in a fish's way.
  plates:
    form: table
    size: [0.3, 0.15, 0.3]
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
    size: [0.22, 0.13, 0.22]
    colours: ["#c8a860", "#68b0a8", "#9c80d8", "#a8c058"]
    parts: 60
    thickness: 1.9
    spread: 0.45
    pattern: polyps
    pattern_size: 0.005
    solidity: none
  cauliflower:
    form: branching
    size: [0.16, 0.11, 0.16]
    colours: ["#e8709a", "#d8a070", "#c060b8", "#e0c878"]
    parts: 80
    thickness: 2.6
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
    size: [0.09, 0.06, 0.09]
    colours: ["#b89858", "#90a860", "#c88898", "#d8c890"]
    parts: 16
    thickness: 3
    solidity: none
  rubble: {form: rock, size: [0.05, 0.015, 0.04], variety: 0.8, colours: ["#d8cfbc"], overgrown: 0.3, solidity: none}

place:
  # Two buttresses, with a channel of sand between them.
  - {kind: rock, at: [-2.5, -1.75], size: [1.9, 1.25, 1.5]}
  - {kind: rock, at: [-1.65, -0.85], size: [1.4, 0.56, 0.9]}
  - {kind: rock, at: [-0.75, -0.75], size: [0.9, 0.33, 0.7]}
  - {kind: rock, at: [-1.5, -2.7], size: [1.5, 0.7, 1.1]}
  - {kind: rock, at: [2.7, -2.0], size: [1.8, 1.05, 1.6]}
  - {kind: rock, at: [1.75, -0.85], size: [1.3, 0.5, 0.9]}
  - {kind: rock, at: [0.75, -1.9], size: [1.0, 0.45, 0.85]}
  - {kind: rock, at: [1.7, -3.1], size: [1.4, 0.5, 0.9]}
  - {kind: brain, at: [0.72, -1.85], scale: 1.6, colour: "#d0b048", tags: [cleaning_station]}
  - {kind: anemone, at: [-1.3, -0.62]}
  - {kind: anemone, at: [-0.68, -0.66], colour: "#b8d070", turn: 80}
  - {kind: anemone, at: [1.42, -0.66], colour: "#e898b8", turn: 200}
  - {kind: staghorn, at: [-1.8, -0.95], scale: 1.2, colour: "#7d8fe0"}
  - {kind: staghorn, at: [1.9, -0.95], scale: 1.2, colour: "#c9a35c"}
  - {kind: staghorn, at: [-1.3, -2.6], scale: 1.4, colour: "#b08ad0"}
  - {kind: staghorn, at: [1.35, -1.75], scale: 1.3, colour: "#a8b860"}
  - {kind: table, at: [-1.85, -1.6], scale: 1.5}
  - {kind: table, at: [2.1, -1.85], scale: 1.5, turn: 90}
  - {kind: sea-fan, at: [-2.4, -1.6], scale: 1.4, colour: "#e8452e", lean: -12}
  - {kind: sea-fan, at: [2.55, -1.8], scale: 1.4, colour: "#c04aa8", lean: 12}

strew: # beyond the tank, for the view
  - {kind: rock, count: 4, x: [-6, -1.2], z: [-4.6, -6.5], scale: 1.4}
  - {kind: rock, count: 4, x: [1.5, 6], z: [-4.8, -6.5], scale: 1.3}
  - {kind: rock, count: 9, x: [-9, 9], z: [-8.5, -13], scale: 1.7}
