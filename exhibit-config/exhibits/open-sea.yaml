# The open sea at life size, on a wall 12 m wide and four PCs.
name: Open sea
seed: 1
ticks_per_second: 30 # frames are drawn between ticks
habitat: open-sea

tank:
  size: [26, 12, 18] # the wall is a window in the middle of its height

wall:
  eye: [0.0, 5.8, 7.0]
  grid: {columns: 4, rows: 1, panel_size: [3.0, 4.0], pixels: [1620, 2160]}

lettering:
  languages: [en, es]

population:
  anchovy: {count: 100000, start: swarm}
  tuna: {count: 12, resize: 1.4} # metres, with its distances and speeds in proportion
  dolphin: 6
  whale-shark: 1
