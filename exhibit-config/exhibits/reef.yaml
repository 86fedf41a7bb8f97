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

when_idle: {show: tour, after: 2:00}

population:
  fusilier: 900
  anthias: {count: 1200, start: scattered}
  clownfish: {count: 12, start: scattered}
  tang: 14
  butterflyfish: {count: 8, start: scattered}
  angelfish: {count: 5, start: scattered}
  cleaner: {count: 3, start: scattered}
  turtle: {count: 2, start: scattered}
  manta: 1
  moray: {count: 2, start: scattered}
  shark: 1
  flake: {count: 160, start: stowed} # for staff and visitors to feed them
