# Limits by compute capability. Sizes are in bytes, and each row takes what it does not state from
# the one it merges. src/gpu/arch.h says what each key means.
#
# From NVIDIA's CUDA Programming Guide, CCCL's arch_traits, cuda_occupancy.h, the occupancy
# spreadsheet and published device queries. `unknown` gives a warning where it would decide a verdict.

"1.0": &sm10 # Block and grid dimensions were seen for 1.2 only.
  max_threads_block: 512
  block_x: 512
  block_y: 512
  block_z: 64
  grid_x: 65535
  grid_y: 65535
  grid_z: 1
  regs_sm: 8192
  regs_block: 8192
  max_regs_thread: 124
  reg_alloc_unit: 256
  regs_by_block: 1
  warp_alloc_granularity: 2
  warp_launch_granularity: 2
  max_warps_sm: 24
  max_blocks_sm: 8
  barriers_sm: 0
  smem_sm: 16384
  smem_block_default: 16384
  smem_block_optin: 16384
  smem_reserved_block: 0
  smem_alloc_unit: 512
  max_local_thread: 16384
  local_reserved_thread: 0
  max_param_bytes: 256
  param_reserved_bytes: 16
  max_cluster_portable: 0
  max_cluster_nonportable: 0
  max_cluster_blocks_sm: unknown
  cooperative: 0
  tegra: 0
  other_number: 0
"1.1": *sm10
"1.2": &sm12 {<<: *sm10, regs_sm: 16384, regs_block: 16384, reg_alloc_unit: 512, max_warps_sm: 32}
"1.3": *sm12

"2.0": &sm20 # Block dimensions, and the grid's y and z, are assumed.
  <<: *sm10
  max_threads_block: 1024
  block_x: 1024
  block_y: 1024
  grid_z: 65535
  regs_sm: 32768
  regs_block: 32768
  max_regs_thread: 63
  reg_alloc_unit: 64
  regs_by_block: 0
  max_warps_sm: 48
  smem_sm: 49152
  smem_block_default: 49152
  smem_block_optin: 49152
  smem_alloc_unit: 128
  max_local_thread: 524288
  local_reserved_thread: 1025 # Measured on 9.0, where a stack of 523,256 runs and 523,264 does not.
  max_param_bytes: 4096
  param_reserved_bytes: 0
"2.1": *sm20

"3.0": &sm30
  <<: *sm20
  grid_x: 2147483647
  regs_sm: 65536
  regs_block: 65536
  reg_alloc_unit: 256
  warp_alloc_granularity: 4
  warp_launch_granularity: 4
  max_warps_sm: 64
  max_blocks_sm: 16
  smem_alloc_unit: 256
"3.2": {<<: *sm30, regs_block: 32768, max_regs_thread: 255, tegra: 1} # regs_sm is the spreadsheet's.
"3.5": &sm35 {<<: *sm30, max_regs_thread: 255}
"3.7": {<<: *sm35, regs_sm: 131072, smem_sm: 114688}

"5.0": &sm50 {<<: *sm35, max_blocks_sm: 32, smem_sm: 65536}
"5.2": {<<: *sm50, smem_sm: 98304}
"5.3": {<<: *sm50, regs_block: 32768, tegra: 1}

"6.0": {<<: *sm50, warp_alloc_granularity: 2, cooperative: 1}
"6.1": &sm61 {<<: *sm50, smem_sm: 98304, cooperative: 1}
"6.2": {<<: *sm50, regs_block: 32768, cooperative: 1, tegra: 1}

"7.0": &sm70 {<<: *sm61, smem_block_optin: 98304, max_param_bytes: 32764}
"7.2": {<<: *sm70, tegra: 1} # The opt-in and dimensions are taken as 7.0's.
"7.5": {<<: *sm70, max_warps_sm: 32, max_blocks_sm: 16, smem_sm: 65536, smem_block_optin: 65536}

"8.0": &sm80
  <<: *sm70
  smem_sm: 167936
  smem_block_optin: 166912
  smem_reserved_block: 1024
  smem_alloc_unit: 128
"8.6": &sm86 {<<: *sm80, max_warps_sm: 48, max_blocks_sm: 16, smem_sm: 102400, smem_block_optin: 101376}
"8.7": {<<: *sm80, max_warps_sm: 48, max_blocks_sm: 16, tegra: 1}
"8.8": *sm86 # Taken as 8.6.
"8.9": &sm89 {<<: *sm86, max_blocks_sm: 24}

"9.0": &sm90
  <<: *sm80
  barriers_sm: 64
  smem_sm: 233472
  smem_block_optin: 232448
  max_cluster_portable: 8
  max_cluster_nonportable: 16
  max_cluster_blocks_sm: 8 # Measured with cooperative launches.

"10.0": &sm100 {<<: *sm90, max_cluster_blocks_sm: unknown}
"10.1": &sm101 # CUDA 13 calls this chip 11.0. From here on, the portable cluster size is assumed.
  <<: *sm100
  max_warps_sm: 48
  max_blocks_sm: 24
  barriers_sm: 24
  max_cluster_nonportable: unknown
  tegra: 1
  other_number: 110
"10.3": {<<: *sm100, max_cluster_nonportable: unknown}
"10.7": # Only its warps and shared memory are published, and the rest is taken as 10.3's.
  <<: *sm100
  max_warps_sm: 32
  max_cluster_nonportable: unknown

"11.0": {<<: *sm101, other_number: 101}

"12.0": &sm120 {<<: *sm89, barriers_sm: 24, max_cluster_portable: 8, max_cluster_nonportable: unknown}
"12.1": *sm120
