# A coral reef, on four portrait screens and four PCs.
name: Coral reef
seed: 1
habitat: reef

tank:
  size: [7.0, 2.3, 3.4]

wall:
  eye: [0.0, 1.3, 2.8]
  grid: {columns: 4, rows: 1, panel_size: [0.9, 1.6], pixels: [1080, 1920]}

lettering:
  languages: [en, es]

population:
  anthias: 1500
  clownfish: {count: 9, start: scattered}
  tang: 24
  butterflyfish: {count: 8, start: scattered}
  angelfish: {count: 6, start: scattered}
