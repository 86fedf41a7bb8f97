# For the youngest visitors: nothing hunts, is hurt or dies.
name: Gentle
seed: 3
killing: false

scenery:
  rocks: 8
  kelp: 6
  obstacles:
    - kelp: {at: [-2.0, -0.6]}
    - kelp: {at: [1.95, -0.5]}
water: {surge: 0.04}

when_idle: {show: tour}

population:
  sardine: 9500
  senorita: 300
  bat-ray: {count: 3, start: scattered}
  leopard-shark: {count: 3, start: scattered}
  garibaldi: {count: 8, start: scattered}
  crab: {count: 12, start: scattered}
  shell: {count: 70, start: scattered}
  jellyfish: {count: 10, start: scattered}
  feeder: 1
  flake: {count: 160, start: stowed} # the feeder releases them
