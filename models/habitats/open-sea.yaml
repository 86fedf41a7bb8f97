# The open ocean, far from any floor, at life size. Lengths are metres.
name: open-sea
made_for: [26, 12, 18] # in a tank of another size, the water is made clearer or thicker to look the same

water: {surge: 0.06, temperature: [21, 25]}
optics:
  absorption: [0.075, 0.021, 0.008] # red, green and blue, for each metre
  scattering: [0.0025, 0.009, 0.022]
  sun: {bearing: 172, elevation: 48} # behind the visitors, so that its shafts converge into the depth
  waves: {length: 0.9, strength: 1.15}
light: {glow: 1.7, depths: 1.9, shafts: 3.8, glitter: 3.6}
floor: none
specks: {motes: 1}
