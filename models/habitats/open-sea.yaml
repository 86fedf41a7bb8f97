# The open ocean, far from any floor, at life size. Lengths are metres.
name: open-sea
made_for: [26, 12, 18] # in a tank of another size, the water is made clearer or thicker to look the same

water: {surge: 0.06, temperature: [21, 25]}
optics:
  absorption: [0.085, 0.021, 0.009] # red, green and blue, for each metre
  scattering: [0.002, 0.009, 0.022]
  sun: {bearing: 180, elevation: 50}
  waves: {length: 1.1, strength: 1}
light: {glow: 1.7, depths: 1.5, shafts: 3, glitter: 4}
floor: none
specks: {motes: 1}
