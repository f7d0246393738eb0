targets: [A100, RTX 4090, H100]
coverage: complete
inputs:
  rows: 1..100000
  count: 32768..1000000000
  cc: device.major * 10 + device.minor
kernels:
  - {name: fill, block: 256, grid: 1024}
