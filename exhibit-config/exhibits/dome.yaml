# A tilted dome on the sea floor, with the tank over it and all round it. The picture is a fisheye; for a
# projector and a mirror, give the panel a warp mesh under `wall.screens`.
name: Dome
seed: 1

tank:
  size: [9, 5, 2.5] # width, height, and depth beyond the front of the dome
  around: 6.5 # how far it comes forward, over the dome and behind it

scenery: {rocks: 12, kelp: 10}

wall:
  panels:
    - name: dome
      fisheye: {centre: [0, 1.2, 2], radius: 2, tilt: 30, field_of_view: 180}
      pixels: [2048, 2048]

water:
  surge: 0.05

when_idle: {show: tour}

population:
  sardine: 14000
  senorita: 200
  bat-ray: {count: 3, start: scattered}
  leopard-shark: {count: 3, start: scattered}
  sea-lion: 1
  garibaldi: {count: 10, start: scattered}
  tuna: 6
  shark: 1
  crab: {count: 12, start: scattered}
  shell: {count: 70, start: scattered}
  jellyfish: {count: 6, start: scattered}
  feeder: 1
  flake: {count: 160, start: stowed}

stations: # round the front; x runs along the dome's middle
  - {name: red, x: -2.7}
  - {name: yellow, x: -1.6}
  - {name: purple, x: -0.55}
  - {name: green, x: 0.55}
  - {name: orange, x: 1.6}
  - {name: pink, x: 2.7}
