# The default exhibit with ten times the creatures and ten times the sand, for timing.
name: Benchmark cast
seed: 1

tank:
  size: [22.1, 2.3, 10.8]
scenery: {rocks: 90, kelp: 80}
water: {surge: 0.05}

population:
  sardine: 94260
  senorita: 3000
  bat-ray: {count: 30, start: scattered}
  leopard-shark: {count: 30, start: scattered}
  sea-lion: 10
  garibaldi: {count: 80, start: scattered}
  tuna: 60
  shark: 10
  crab: {count: 120, start: scattered}
  shell: {count: 700, start: scattered}
  jellyfish: {count: 90, start: scattered}
  feeder: 10
  flake: {count: 1600, start: stowed}
