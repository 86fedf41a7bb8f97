# Two walls that meet at a right angle. The tank reaches round the corner, so fish pass from one to the other.
name: Corner
seed: 1

tank:
  size: [8.4, 2.8, 2.8] # width, height, and depth behind the front wall
  around: 4.4 # how far it comes forward, past the side wall

scenery: {rocks: 9, kelp: 7}

wall:
  eye: [-1.2, 1.4, 2.6]
  panels:
    - {name: front, lower_left: [-1.8, 0.4, 0], upper_left: [-1.8, 2.2, 0], upper_right: [1.4, 2.2, 0]}
    - {name: side, lower_left: [1.4, 0.4, 0], upper_left: [1.4, 2.2, 0], upper_right: [1.4, 2.2, 3.2]}

water:
  surge: 0.05

when_idle: {show: tour}

population:
  sardine: 10000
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
