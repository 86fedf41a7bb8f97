# A six-sided column with a portrait screen on each face, as Neri's thesis proposes (section 6.3). The faces are
# described unrolled, side by side, and the tank's ends are joined, so that a school circles for ever.
name: Column
seed: 1

tank:
  size: [5.4, 2.3, 2.2] # exactly as wide as the six faces
  wraps: true

scenery: {rocks: 6, kelp: 5}

wall:
  panels: # each has its own eye, since a visitor sees only the faces nearby
    - {name: face-1, eye: [-2.25, 1.3, 2.4], lower_left: [-2.7, 0.35, 0], upper_left: [-2.7, 1.95, 0], upper_right: [-1.8, 1.95, 0]}
    - {name: face-2, eye: [-1.35, 1.3, 2.4], lower_left: [-1.8, 0.35, 0], upper_left: [-1.8, 1.95, 0], upper_right: [-0.9, 1.95, 0]}
    - {name: face-3, eye: [-0.45, 1.3, 2.4], lower_left: [-0.9, 0.35, 0], upper_left: [-0.9, 1.95, 0], upper_right: [0, 1.95, 0]}
    - {name: face-4, eye: [0.45, 1.3, 2.4], lower_left: [0, 0.35, 0], upper_left: [0, 1.95, 0], upper_right: [0.9, 1.95, 0]}
    - {name: face-5, eye: [1.35, 1.3, 2.4], lower_left: [0.9, 0.35, 0], upper_left: [0.9, 1.95, 0], upper_right: [1.8, 1.95, 0]}
    - {name: face-6, eye: [2.25, 1.3, 2.4], lower_left: [1.8, 0.35, 0], upper_left: [1.8, 1.95, 0], upper_right: [2.7, 1.95, 0]}

water:
  surge: 0.05

when_idle: {show: tour}

population:
  sardine: 6000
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

stations: [{name: red}, {name: yellow}, {name: purple}, {name: green}, {name: orange}, {name: pink}] # one to a face
