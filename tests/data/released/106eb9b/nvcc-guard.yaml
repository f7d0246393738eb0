# yaml-language-server: $schema=manifest.schema.json
#
# Every key of nvcc-guard.yaml, in use. All are optional: most manifests are a few entries like the first.
# `man 5 nvcc-guard` is the reference.
version: 1

# The GPUs that the code must run on. The default, `built`, is the architectures that nvcc was asked for.
targets:
  - sm_86
  - 8.9
  - A100
  - {arch: sm_90, sms: 132, memory: 80 GiB}

mode: enforce # or strict (warnings fail too), warn (nothing fails), off
infer: auto # or always, never: when to read launches from the source
coverage: at-risk # or all, complete, none: which kernels must have a launch
headroom: 5% # warn this close to a limit

include: [] # other manifests, such as lib/nvcc-guard.yaml
ignore: ["vendor::*"] # cub::* and thrust::* are ignored already

rules:
  stale-entry: error # or warning, off

constants:
  TILE: 32
  CHANNELS: {one_of: [768, 4096]}

# What the source cannot know, by the source's names.
inputs:
  batch: 1..65535
  cc: device.major * 100 + device.minor * 10

kernels:
  - name: saxpy
    block: 256

  # One entry for every instantiation: $X captures a template argument, and ... takes the rest.
  - name: "gemm<$T, $BM, $BN, ...>"
    block: BM * BN / 64
    dynamic_smem: (BM + BN) * TILE * sizeof(T)
    opt_in: true # the program sets cudaFuncAttributeMaxDynamicSharedMemorySize

  # Budgets, with or without a launch.
  - name: layer_norm
    block: min(1024, round_up(CHANNELS / 4, 32))
    max_registers: 64
    max_static_smem: 4 KiB
    max_stack: 0
    max_spill_bytes: 0
    min_occupancy: 50%

  - name: render
    file: "*/backward.cu" # tells kernels of one name apart
    optional: true # some builds leave it out
    launches:
      - {label: wide, block: [32, 32], grid: [4096, 4096], only: ">=sm_80"}
      - {block: {one_of: [64, 128, 256]}, dynamic_smem: 16 KiB}
      - {block: 128, grid: 256, cluster: 16, non_portable_cluster: true, only: sm_90}
      - {block: launch_bounds, grid: 264, cooperative: true, only: sm_90}

  # Inputs for these kernels only. This states no launch: the source gives it.
  - {name: softmax, inputs: {cols: {one_of: [768, 4096]}}}

  # The program sizes this block itself, so there is nothing to check and nothing to warn of.
  - {name: reduce, block: runtime}
