# Food. It sinks, and dissolves if nothing eats it.
name: flake
tags: [food]

body:
  length: 0.014
  colour: "#d98a3d"
  variety: 0.4
  motion: rigid
  profile: {trunk: 1.0, height: [0.2, 0.8, 0.7, 0.2], width: [0.1, 0.4, 0.3, 0.1]}
  fins: {}
  eye: null
  skin: {flank: "#f0b060", belly: "#d98a3d", shine: 0}

swim: {speed: 0, sink: 0.055}
life: {lifespan: 55, decays_in: 0, reborn_in: null}
