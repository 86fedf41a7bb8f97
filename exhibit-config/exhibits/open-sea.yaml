# The open sea at life size, on a wall 12 m wide and four PCs.
name: Open sea
seed: 1
habitat: open-sea

tank:
  size: [26, 12, 18] # the wall is a window in the middle of its height

wall:
  eye: [0.0, 5.8, 7.0]
  grid: {columns: 4, rows: 1, panel_size: [3.0, 4.0], pixels: [1620, 2160]}

lettering:
  languages: [en, es]

population:
  anchovy: 100000
