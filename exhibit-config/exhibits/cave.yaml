# Three walls and a floor. The floor is half way up the tank, so that schools pass under the visitors' feet.
name: Cave
seed: 1

tank:
  size: [7.6, 5.0, 2.4] # width, height, and depth behind the front wall
  around: 3.8 # how far it comes forward, beside and under the room

scenery: {rocks: 10, kelp: 8}

wall:
  eye: [0, 3.9, 2]
  panels:
    - {name: left, lower_left: [-1.5, 2.4, 3], upper_left: [-1.5, 4.8, 3], upper_right: [-1.5, 4.8, 0]}
    - {name: front, lower_left: [-1.5, 2.4, 0], upper_left: [-1.5, 4.8, 0], upper_right: [1.5, 4.8, 0]}
    - {name: right, lower_left: [1.5, 2.4, 0], upper_left: [1.5, 4.8, 0], upper_right: [1.5, 4.8, 3]}
    - {name: floor, lower_left: [-1.5, 2.4, 3], upper_left: [-1.5, 2.4, 0], upper_right: [1.5, 2.4, 0]}

water:
  surge: 0.05

when_idle: {show: tour}

population:
  sardine: 12000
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
