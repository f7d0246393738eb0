# The GPUs that people name.
#
#   name, aliases  Compared ignoring case, spaces, hyphens, underscores and the words NVIDIA,
#                  GeForce and Tesla. Each must be unique that way, and none may be only digits.
#   arch           Compute capability.
#   sms            Number of streaming multiprocessors (optional).
#   most_sms       The same for the largest variant, where the name covers several (optional).
#   memory_mib     Nominal memory, at 1024 MiB to the advertised GB (optional). The driver reports
#                  less: an A10G has 24576 here and reports 22587.
#
# A name that covers several variants takes their smallest SM count and smallest memory. Laptop
# parts have only their architecture. A board with several GPUs (K10, K80, M60, A16, GTX TITAN Z) has the figures
# of one, which is what CUDA sees as a device. Leave a figure out unless a source gives it.
#
# Sources named by a short title below:
#   TechPowerUp  The TechPowerUp GPU Database (https://www.techpowerup.com/gpu-specs/), as exported
#                in the first release of RightNow-GPU-Database.
#   Wikipedia    Wikipedia's tables of NVIDIA GPUs, as exported in June 2025 by
#                https://github.com/voidful/gpu-info-api.
#   NVIDIA list  A 2017 copy of https://developer.nvidia.com/cuda-gpus.

# The names that TORCH_CUDA_ARCH_LIST takes, and the architectures that PyTorch gives them.
generations:
  kepler: "3.5"
  kepler+: "3.7" # Kepler+Tesla, as names are compared
  maxwell: 5.0 5.2
  maxwell+tegra: "5.3"
  pascal: 6.0 6.1
  volta: "7.0"
  volta+tegra: "7.2"
  turing: "7.5"
  ampere: 8.0 8.6
  ampere+tegra: "8.7"
  ada: "8.9"
  hopper: "9.0"
  blackwell: 10.0 10.3 12.0 12.1
  blackwell+tegra: "11.0"
  rubin: "10.7"

# The rule `portability` names these.
best_known:
  "5.0": GTX 750 Ti
  "5.2": GTX 980
  "6.0": P100
  "6.1": GTX 1080
  "7.0": V100
  "7.5": T4
  "8.0": A100
  "8.6": RTX 3090
  "8.9": RTX 4090
  "9.0": H100
  "10.0": B200
  "10.3": B300
  "10.7": Rubin
  "12.0": RTX 5090
  "12.1": GB10

# Names that give an architecture but not a chip, as patterns over names as they are compared. The first
# match stands: the RTX 2050 is Ampere.
series:
  "8.6": rtx2050* rtx30[5-9]0* rtxa[1-6][0-9]0* mx570*
  "6.1": gtx10[5-8]0* gt1030* mx[123]50* mx[23]30*
  "7.2": "*xavier*"
  "7.5": rtx20[6-8]0* gtx16[3-6]0* quadrortx[3-8]000* quadrot[12]000* t5[05]0* t1200* mx[45]50*
  "8.7": "*orin*"
  "8.9": rtx40[5-9]0* rtx[1-6]*ada*
  "11.0": "*thor thor[a-z]* *agxthor*"
  "12.0": rtx50[5-9]0* rtxpro[1-6]*

gpus:
  # Data centre, Tesla to Pascal. From TechPowerUp, with compute capability and memory checked
  # against Wikipedia, whose 4 GB is used for the C1060. The M2075 is in TechPowerUp alone. Kepler
  # SM counts are the core count divided by 192, which matches published deviceQuery output for the
  # K40 and K80.
  - {name: C870, arch: "1.0", sms: 16, memory_mib: 1536}
  - {name: C1060, arch: "1.3", sms: 30, memory_mib: 4096}
  - {name: C2050, arch: "2.0", sms: 14, memory_mib: 3072}
  - {name: C2070, arch: "2.0", sms: 14, memory_mib: 6144}
  - {name: C2075, arch: "2.0", sms: 14, memory_mib: 6144}
  - {name: M2050, arch: "2.0", sms: 14, memory_mib: 3072}
  - {name: M2070, arch: "2.0", sms: 14, memory_mib: 6144}
  - {name: M2075, arch: "2.0", sms: 14, memory_mib: 6144}
  - {name: M2090, arch: "2.0", sms: 16, memory_mib: 6144}
  - {name: K10, arch: "3.0", sms: 8, memory_mib: 4096}
  - {name: K20, aliases: [K20c, K20m], arch: "3.5", sms: 13, memory_mib: 5120}
  - {name: K20X, aliases: [K20Xm], arch: "3.5", sms: 14, memory_mib: 6144}
  - {name: K40, aliases: [K40c, K40m], arch: "3.5", sms: 15, memory_mib: 12288}
  - {name: K80, arch: "3.7", sms: 13, memory_mib: 12288}
  - {name: M4, arch: "5.2", sms: 8, memory_mib: 4096}
  - {name: M40, arch: "5.2", sms: 24, memory_mib: 12288}
  - {name: M40 24GB, arch: "5.2", sms: 24, memory_mib: 24576}
  - {name: M60, arch: "5.2", sms: 16, memory_mib: 8192}
  - {name: P4, arch: "6.1", sms: 20, memory_mib: 8192}
  - {name: P40, arch: "6.1", sms: 30, memory_mib: 24576}
  - {name: P100, aliases: [P100 PCIe], arch: "6.0", sms: 56, memory_mib: 12288}
  - {name: P100 12GB, aliases: [P100 PCIe 12GB], arch: "6.0", sms: 56, memory_mib: 12288}
  - {name: P100 16GB, aliases: [P100 PCIe 16GB, P100 SXM2, P100 SXM2 16GB], arch: "6.0", sms: 56, memory_mib: 16384}

  # Data centre, Volta to Ada. From TechPowerUp, checked against Wikipedia where it lists the card.
  # Two SM counts differ from TechPowerUp's: the A10G has 80 in published PyTorch device properties
  # (not 72), and the L4 has 58 in published benchmark reports (not 60), which fits its 7424 cores.
  - {name: V100, aliases: [V100 PCIe, V100 SXM2], arch: "7.0", sms: 80, memory_mib: 16384}
  - {name: V100 16GB, aliases: [V100 PCIe 16GB, V100 SXM2 16GB], arch: "7.0", sms: 80, memory_mib: 16384}
  - {name: V100 32GB, aliases: [V100 PCIe 32GB, V100 SXM2 32GB, V100 SXM3 32GB], arch: "7.0", sms: 80, memory_mib: 32768}
  - {name: V100S, aliases: [V100S PCIe 32GB], arch: "7.0", sms: 80, memory_mib: 32768}
  - {name: T4, arch: "7.5", sms: 40, memory_mib: 16384}
  - {name: T4G, arch: "7.5", sms: 40, memory_mib: 16384}
  - {name: A2, arch: "8.6", sms: 10, memory_mib: 16384}
  - {name: A10, arch: "8.6", sms: 72, memory_mib: 24576}
  - {name: A10G, arch: "8.6", sms: 80, memory_mib: 24576}
  - {name: A16, arch: "8.6", sms: 10, memory_mib: 16384}
  - {name: A30, arch: "8.0", sms: 56, memory_mib: 24576}
  - {name: A40, arch: "8.6", sms: 84, memory_mib: 49152}
  - {name: A100, aliases: [A100 PCIe, A100 SXM, A100 SXM4], arch: "8.0", sms: 108, memory_mib: 40960}
  - {name: A100 40GB, aliases: [A100 PCIe 40GB, A100 SXM4 40GB], arch: "8.0", sms: 108, memory_mib: 40960}
  - {name: A100 80GB, aliases: [A100 80GB PCIe, A100 PCIe 80GB, A100 SXM4 80GB], arch: "8.0", sms: 108, memory_mib: 81920}
  - {name: A800, arch: "8.0", sms: 108, memory_mib: 40960}
  - {name: A800 40GB, arch: "8.0", sms: 108, memory_mib: 40960}
  - {name: A800 80GB, aliases: [A800 80GB PCIe, A800 SXM4 80GB], arch: "8.0", sms: 108, memory_mib: 81920}
  - {name: L4, arch: "8.9", sms: 58, memory_mib: 24576}
  - {name: L20, arch: "8.9", sms: 92, memory_mib: 49152}
  - {name: L40, arch: "8.9", sms: 142, memory_mib: 49152}
  - {name: L40S, arch: "8.9", sms: 142, memory_mib: 49152}

  # Data centre, Hopper. From TechPowerUp, checked against Wikipedia where it lists the card; this
  # project measured the 132 SMs of the H100 80GB HBM3. The uncommon 64 GB H100 has its own row and
  # does not lower the plain name. The H20 is from published PyTorch device properties and hardware
  # notes, and the GH200 from published deviceQuery output. The 120GB and 480GB in the GH200's names
  # are not its GPU memory: both report about 95 GiB.
  - {name: H100, aliases: [H100 80GB], arch: "9.0", sms: 114, most_sms: 132, memory_mib: 81920}
  - {name: H100 PCIe, arch: "9.0", sms: 114, memory_mib: 81920}
  - {name: H100 SXM, aliases: [H100 80GB HBM3, H100 SXM5], arch: "9.0", sms: 132, memory_mib: 81920}
  - {name: H100 64GB, arch: "9.0", sms: 132, memory_mib: 65536}
  - {name: H100 NVL, arch: "9.0", sms: 132, memory_mib: 96256}
  - {name: H800, arch: "9.0", sms: 114, most_sms: 132, memory_mib: 81920}
  - {name: H800 PCIe, arch: "9.0", sms: 114, memory_mib: 81920}
  - {name: H800 SXM, aliases: [H800 SXM5], arch: "9.0", sms: 132, memory_mib: 81920}
  - {name: H20, arch: "9.0", sms: 78, memory_mib: 98304}
  - {name: H200, aliases: [H200 SXM], arch: "9.0", sms: 132, memory_mib: 144384}
  - {name: H200 NVL, arch: "9.0", sms: 132, memory_mib: 144384}
  - {name: GH200, aliases: [GH200 96GB, GH200 120GB, GH200 480GB], arch: "9.0", sms: 132, memory_mib: 98304}

  # Data centre, Blackwell, for one GPU. Compute capability and SM counts are from FlashInfer's
  # "NVFP4 sparse MLA decode" notes. B200 and B300 memory is from "Blackwell VM series: B200 & B300"
  # (https://github.com/datacrunch-research/blogs), the GB200's from its model name "GB200 186GB
  # HBM3e", and the GB300's from https://github.com/midudev/canirun.ai/pull/20, which gives 288 GB
  # for the server part and 252 GB for the DGX Station's. The GB10 is from TechPowerUp and published
  # deviceQuery output; it shares its memory with the CPU.
  - {name: B200, arch: "10.0", sms: 148, memory_mib: 184320}
  - {name: GB200, aliases: [GB200 NVL72], arch: "10.0", sms: 152, memory_mib: 190464}
  - {name: B300, aliases: [B300 SXM6, B300 SXM6 AC], arch: "10.3", sms: 148, memory_mib: 294912}
  - {name: GB300, arch: "10.3", sms: 152, memory_mib: 258048}
  - {name: GB300 288GB, aliases: [GB300 NVL72], arch: "10.3", sms: 152, memory_mib: 294912}
  - {name: GB10, aliases: [DGX Spark], arch: "12.1", sms: 48, memory_mib: 131072}

  # From the table of supported GPUs in NVIDIA's open-gpu-kernel-modules, which gives only names. Each has the
  # compute capability of its chip.
  - {name: CMP 30HX, arch: "7.5"}
  - {name: CMP 40HX, arch: "7.5"}
  - {name: CMP 50HX, arch: "7.5"}
  - {name: T400E, arch: "7.5"}
  - {name: A100 PG509-200, aliases: [PG509-210, PG506-232], arch: "8.0"}
  - {name: A800 40GB Active, arch: "8.0", memory_mib: 40960}
  - {name: A800 80GB PCIe LC, arch: "8.0", memory_mib: 81920}
  - {name: AX800, arch: "8.0"}
  - {name: A10M, arch: "8.6"}
  - {name: CMP 70HX, arch: "8.6"}
  - {name: CMP 90HX, arch: "8.6"}
  - {name: L2, arch: "8.9"}
  - {name: H20-3e, arch: "9.0"}
  - {name: H20 NVL16, arch: "9.0"}
  - {name: GH200 144G HBM3e, aliases: [GH200 144GB], arch: "9.0", memory_mib: 147456}
  - {name: B100, arch: "10.0"}
  - {name: RTX 6000D, arch: "12.0"}

  # Workstation. From TechPowerUp. The SM counts and memory of the RTX cards were checked against
  # Wikipedia (all but the RTX PRO 2000), and the compute capability of the Quadro K, M, P5000 and
  # P6000 cards against the NVIDIA list.
  - {name: Quadro K6000, aliases: [K6000], arch: "3.5", sms: 15, memory_mib: 12288}
  - {name: Quadro M4000, aliases: [M4000], arch: "5.2", sms: 13, memory_mib: 8192}
  - {name: Quadro M6000, aliases: [M6000], arch: "5.2", sms: 24, memory_mib: 12288}
  - {name: Quadro P2000, aliases: [P2000], arch: "6.1", sms: 8, memory_mib: 5120}
  - {name: Quadro P4000, aliases: [P4000], arch: "6.1", sms: 14, memory_mib: 8192}
  - {name: Quadro P5000, aliases: [P5000], arch: "6.1", sms: 20, memory_mib: 16384}
  - {name: Quadro P6000, aliases: [P6000], arch: "6.1", sms: 30, memory_mib: 24576}
  - {name: Quadro GP100, arch: "6.0", sms: 56, memory_mib: 16384}
  - {name: Quadro GV100, arch: "7.0", sms: 80, memory_mib: 32768}
  - {name: T400, arch: "7.5", sms: 6, memory_mib: 2048}
  - {name: T600, arch: "7.5", sms: 10, memory_mib: 4096}
  - {name: T1000, arch: "7.5", sms: 14, memory_mib: 4096}
  - {name: Quadro RTX 4000, arch: "7.5", sms: 36, memory_mib: 8192}
  - {name: Quadro RTX 5000, arch: "7.5", sms: 48, memory_mib: 16384}
  - {name: Quadro RTX 6000, arch: "7.5", sms: 72, memory_mib: 24576}
  - {name: Quadro RTX 8000, aliases: [RTX 8000], arch: "7.5", sms: 72, memory_mib: 49152}
  - {name: RTX A1000, aliases: [A1000], arch: "8.6", sms: 18, memory_mib: 8192}
  - {name: RTX A2000, aliases: [A2000], arch: "8.6", sms: 26, memory_mib: 6144}
  - {name: RTX A4000, aliases: [A4000], arch: "8.6", sms: 48, memory_mib: 16384}
  - {name: RTX A4500, aliases: [A4500], arch: "8.6", sms: 56, memory_mib: 20480}
  - {name: RTX A5000, aliases: [A5000], arch: "8.6", sms: 64, memory_mib: 24576}
  - {name: RTX A5500, aliases: [A5500], arch: "8.6", sms: 80, memory_mib: 24576}
  - {name: RTX A6000, aliases: [A6000], arch: "8.6", sms: 84, memory_mib: 49152}
  - {name: RTX 2000 Ada, aliases: [RTX 2000 Ada Generation], arch: "8.9", sms: 22, memory_mib: 16384}
  - {name: RTX 4000 Ada, aliases: [RTX 4000 Ada Generation], arch: "8.9", sms: 48, memory_mib: 20480}
  - {name: RTX 4000 SFF Ada, aliases: [RTX 4000 SFF Ada Generation], arch: "8.9", sms: 48, memory_mib: 20480}
  - {name: RTX 4500 Ada, aliases: [RTX 4500 Ada Generation], arch: "8.9", sms: 60, memory_mib: 24576}
  - {name: RTX 5000 Ada, aliases: [RTX 5000 Ada Generation], arch: "8.9", sms: 100, memory_mib: 32768}
  - {name: RTX 5880 Ada, aliases: [RTX 5880 Ada Generation], arch: "8.9", sms: 110, memory_mib: 49152}
  - {name: RTX 6000 Ada, aliases: [RTX 6000 Ada Generation], arch: "8.9", sms: 142, memory_mib: 49152}
  - {name: RTX PRO 2000, aliases: [RTX PRO 2000 Blackwell], arch: "12.0", sms: 34, memory_mib: 16384}
  - {name: RTX PRO 4000, aliases: [RTX PRO 4000 Blackwell], arch: "12.0", sms: 70, memory_mib: 24576}
  - {name: RTX PRO 4500, aliases: [RTX PRO 4500 Blackwell], arch: "12.0", sms: 82, memory_mib: 32768}
  - {name: RTX PRO 5000, aliases: [RTX PRO 5000 Blackwell], arch: "12.0", sms: 110, memory_mib: 49152}
  - {name: RTX PRO 6000, aliases: [RTX PRO 6000 Blackwell, RTX PRO 6000 Blackwell Workstation Edition], arch: "12.0", sms: 188, memory_mib: 98304}
  - {name: RTX PRO 6000 Max-Q, aliases: [RTX PRO 6000 Blackwell Max-Q Workstation Edition], arch: "12.0", sms: 188, memory_mib: 98304}
  - {name: RTX PRO 6000 Server, aliases: [RTX PRO 6000 Blackwell Server Edition], arch: "12.0", sms: 188, memory_mib: 98304}

  # GeForce 8 to GTX 16. From TechPowerUp, checked against Wikipedia, which supplies the Kepler SM
  # counts and the smallest memory of the 8800 GT and GTX 750 Ti. Compute capability from the GTX
  # 470 to the GTX 1080 was checked against the NVIDIA list where it has the card.
  - {name: 8800 GTX, arch: "1.0", sms: 16, memory_mib: 768}
  - {name: 8800 GT, arch: "1.1", sms: 14, memory_mib: 256}
  - {name: GTX 280, arch: "1.3", sms: 30, memory_mib: 1024}
  - {name: GTX 285, arch: "1.3", sms: 30, memory_mib: 1024}
  - {name: GTX 470, arch: "2.0", sms: 14, memory_mib: 1280}
  - {name: GTX 480, arch: "2.0", sms: 15, memory_mib: 1536}
  - {name: GTX 570, arch: "2.0", sms: 15, memory_mib: 1280}
  - {name: GTX 580, arch: "2.0", sms: 16, memory_mib: 1536}
  - {name: GTX 680, arch: "3.0", sms: 8, memory_mib: 2048}
  - {name: GTX 750 Ti, arch: "5.0", sms: 5, memory_mib: 1024}
  - {name: GTX 770, arch: "3.0", sms: 8, memory_mib: 2048}
  - {name: GTX 780, arch: "3.5", sms: 12, memory_mib: 3072}
  - {name: GTX 780 Ti, arch: "3.5", sms: 15, memory_mib: 3072}
  - {name: GTX 950, arch: "5.2", sms: 6, memory_mib: 2048}
  - {name: GTX 960, arch: "5.2", sms: 8, memory_mib: 2048}
  - {name: GTX 970, arch: "5.2", sms: 13, memory_mib: 4096}
  - {name: GTX 980, arch: "5.2", sms: 16, memory_mib: 4096}
  - {name: GTX 980 Ti, arch: "5.2", sms: 22, memory_mib: 6144}
  - {name: GTX 1050, arch: "6.1", sms: 5, most_sms: 6, memory_mib: 2048}
  - {name: GTX 1050 Ti, arch: "6.1", sms: 6, memory_mib: 4096}
  - {name: GTX 1060, arch: "6.1", sms: 9, most_sms: 10, memory_mib: 3072}
  - {name: GTX 1060 3GB, arch: "6.1", sms: 9, memory_mib: 3072}
  - {name: GTX 1060 6GB, arch: "6.1", sms: 10, memory_mib: 6144}
  - {name: GTX 1070, arch: "6.1", sms: 15, memory_mib: 8192}
  - {name: GTX 1070 Ti, arch: "6.1", sms: 19, memory_mib: 8192}
  - {name: GTX 1080, arch: "6.1", sms: 20, memory_mib: 8192}
  - {name: GTX 1080 Ti, arch: "6.1", sms: 28, memory_mib: 11264}
  - {name: GTX 1630, arch: "7.5", sms: 8, memory_mib: 4096}
  - {name: GTX 1650, arch: "7.5", sms: 14, most_sms: 16, memory_mib: 4096}
  - {name: GTX 1650 SUPER, arch: "7.5", sms: 20, memory_mib: 4096}
  - {name: GTX 1660, arch: "7.5", sms: 22, memory_mib: 6144}
  - {name: GTX 1660 SUPER, arch: "7.5", sms: 22, memory_mib: 6144}
  - {name: GTX 1660 Ti, arch: "7.5", sms: 24, memory_mib: 6144}

  # Titans. From TechPowerUp, checked against Wikipedia. As in the NVIDIA list, GTX TITAN X is the
  # Maxwell card and TITAN X is the Pascal one.
  - {name: GTX TITAN, arch: "3.5", sms: 14, memory_mib: 6144}
  - {name: GTX TITAN Black, aliases: [TITAN Black], arch: "3.5", sms: 15, memory_mib: 6144}
  - {name: GTX TITAN Z, aliases: [TITAN Z], arch: "3.5", sms: 15, memory_mib: 6144}
  - {name: GTX TITAN X, aliases: [TITAN X Maxwell], arch: "5.2", sms: 24, memory_mib: 12288}
  - {name: TITAN X, aliases: [TITAN X Pascal, TITAN X (Pascal)], arch: "6.1", sms: 28, memory_mib: 12288}
  - {name: TITAN Xp, arch: "6.1", sms: 30, memory_mib: 12288}
  - {name: TITAN V, arch: "7.0", sms: 80, memory_mib: 12288}
  - {name: TITAN RTX, arch: "7.5", sms: 72, memory_mib: 24576}

  # GeForce RTX 20 to 50. From TechPowerUp, with SM counts and memory checked against Wikipedia. The
  # 4 GB RTX 3050, which sets that name's figures, and the RTX 5090 D are in TechPowerUp alone. The
  # plain RTX 3060 follows Wikipedia, whose smallest desktop variant has 8 GB.
  - {name: RTX 2060, arch: "7.5", sms: 30, most_sms: 34, memory_mib: 6144}
  - {name: RTX 2060 12GB, arch: "7.5", sms: 34, memory_mib: 12288}
  - {name: RTX 2060 SUPER, arch: "7.5", sms: 34, memory_mib: 8192}
  - {name: RTX 2070, arch: "7.5", sms: 36, memory_mib: 8192}
  - {name: RTX 2070 SUPER, arch: "7.5", sms: 40, memory_mib: 8192}
  - {name: RTX 2080, arch: "7.5", sms: 46, memory_mib: 8192}
  - {name: RTX 2080 SUPER, arch: "7.5", sms: 48, memory_mib: 8192}
  - {name: RTX 2080 Ti, arch: "7.5", sms: 68, memory_mib: 11264}
  - {name: RTX 3050, arch: "8.6", sms: 16, most_sms: 20, memory_mib: 4096}
  - {name: RTX 3050 6GB, arch: "8.6", sms: 18, memory_mib: 6144}
  - {name: RTX 3050 8GB, arch: "8.6", sms: 18, most_sms: 20, memory_mib: 8192}
  - {name: RTX 3060, arch: "8.6", sms: 28, memory_mib: 8192}
  - {name: RTX 3060 8GB, arch: "8.6", sms: 28, memory_mib: 8192}
  - {name: RTX 3060 12GB, arch: "8.6", sms: 28, memory_mib: 12288}
  - {name: RTX 3060 Ti, arch: "8.6", sms: 38, memory_mib: 8192}
  - {name: RTX 3070, arch: "8.6", sms: 46, memory_mib: 8192}
  - {name: RTX 3070 Ti, arch: "8.6", sms: 48, memory_mib: 8192}
  - {name: RTX 3080, arch: "8.6", sms: 68, most_sms: 70, memory_mib: 10240}
  - {name: RTX 3080 10GB, arch: "8.6", sms: 68, memory_mib: 10240}
  - {name: RTX 3080 12GB, arch: "8.6", sms: 70, memory_mib: 12288}
  - {name: RTX 3080 Ti, arch: "8.6", sms: 80, memory_mib: 12288}
  - {name: RTX 3090, arch: "8.6", sms: 82, memory_mib: 24576}
  - {name: RTX 3090 Ti, arch: "8.6", sms: 84, memory_mib: 24576}
  - {name: RTX 4060, arch: "8.9", sms: 24, memory_mib: 8192}
  - {name: RTX 4060 Ti, arch: "8.9", sms: 34, memory_mib: 8192}
  - {name: RTX 4060 Ti 8GB, arch: "8.9", sms: 34, memory_mib: 8192}
  - {name: RTX 4060 Ti 16GB, arch: "8.9", sms: 34, memory_mib: 16384}
  - {name: RTX 4070, arch: "8.9", sms: 46, memory_mib: 12288}
  - {name: RTX 4070 SUPER, arch: "8.9", sms: 56, memory_mib: 12288}
  - {name: RTX 4070 Ti, arch: "8.9", sms: 60, memory_mib: 12288}
  - {name: RTX 4070 Ti SUPER, arch: "8.9", sms: 66, memory_mib: 16384}
  - {name: RTX 4080, arch: "8.9", sms: 76, memory_mib: 16384}
  - {name: RTX 4080 SUPER, arch: "8.9", sms: 80, memory_mib: 16384}
  - {name: RTX 4090, arch: "8.9", sms: 128, memory_mib: 24576}
  - {name: RTX 4090 D, arch: "8.9", sms: 114, memory_mib: 24576}
  - {name: RTX 5050, arch: "12.0", sms: 20, memory_mib: 8192}
  - {name: RTX 5060, arch: "12.0", sms: 30, memory_mib: 8192}
  - {name: RTX 5060 Ti, arch: "12.0", sms: 36, memory_mib: 8192}
  - {name: RTX 5060 Ti 8GB, arch: "12.0", sms: 36, memory_mib: 8192}
  - {name: RTX 5060 Ti 16GB, arch: "12.0", sms: 36, memory_mib: 16384}
  - {name: RTX 5070, arch: "12.0", sms: 48, memory_mib: 12288}
  - {name: RTX 5070 Ti, arch: "12.0", sms: 70, memory_mib: 16384}
  - {name: RTX 5080, arch: "12.0", sms: 84, memory_mib: 16384}
  - {name: RTX 5090, arch: "12.0", sms: 170, memory_mib: 32768}
  - {name: RTX 5090 D, arch: "12.0", sms: 170, memory_mib: 32768}

  # Jetson, where the GPU shares its memory with the CPU. From TechPowerUp, with the TK1, TX2, AGX
  # Xavier 16GB and T5000 checked against published deviceQuery output. The Nano 2GB is named in
  # https://developer.nvidia.com/embedded/linux-tegra-r3251, and the TX2 4GB and AGX Xavier 8GB in a
  # translation of the Jetson Linux developer guide. No source gave the SM count of the AGX Xavier
  # 8GB, so the plain AGX Xavier has none.
  - {name: Jetson TK1, aliases: [TK1], arch: "3.2", sms: 1, memory_mib: 2048}
  - {name: Jetson TX1, aliases: [TX1], arch: "5.3", sms: 2, memory_mib: 4096}
  - {name: Jetson Nano, arch: "5.3", sms: 1, memory_mib: 2048}
  - {name: Jetson Nano 2GB, arch: "5.3", sms: 1, memory_mib: 2048}
  - {name: Jetson Nano 4GB, arch: "5.3", sms: 1, memory_mib: 4096}
  - {name: Jetson TX2, aliases: [TX2], arch: "6.2", sms: 2, memory_mib: 4096}
  - {name: Jetson TX2 8GB, aliases: [TX2 8GB], arch: "6.2", sms: 2, memory_mib: 8192}
  - {name: Jetson Xavier NX, aliases: [Xavier NX], arch: "7.2", sms: 6, memory_mib: 8192}
  - {name: Jetson Xavier NX 8GB, aliases: [Xavier NX 8GB], arch: "7.2", sms: 6, memory_mib: 8192}
  - {name: Jetson Xavier NX 16GB, aliases: [Xavier NX 16GB], arch: "7.2", sms: 6, memory_mib: 16384}
  - {name: Jetson AGX Xavier, aliases: [AGX Xavier], arch: "7.2", memory_mib: 8192}
  - {name: Jetson AGX Xavier 16GB, aliases: [AGX Xavier 16GB], arch: "7.2", sms: 8, memory_mib: 16384}
  - {name: Jetson AGX Xavier 32GB, aliases: [AGX Xavier 32GB], arch: "7.2", sms: 8, memory_mib: 32768}
  - {name: Jetson Orin Nano, aliases: [Orin Nano], arch: "8.7", sms: 4, most_sms: 8, memory_mib: 4096}
  - {name: Jetson Orin Nano 4GB, aliases: [Orin Nano 4GB], arch: "8.7", sms: 4, memory_mib: 4096}
  - {name: Jetson Orin Nano 8GB, aliases: [Orin Nano 8GB], arch: "8.7", sms: 8, memory_mib: 8192}
  - {name: Jetson Orin Nano Super, aliases: [Orin Nano Super], arch: "8.7", sms: 8, memory_mib: 8192}
  - {name: Jetson Orin NX, aliases: [Orin NX], arch: "8.7", sms: 8, memory_mib: 8192}
  - {name: Jetson Orin NX 8GB, aliases: [Orin NX 8GB], arch: "8.7", sms: 8, memory_mib: 8192}
  - {name: Jetson Orin NX 16GB, aliases: [Orin NX 16GB], arch: "8.7", sms: 8, memory_mib: 16384}
  - {name: Jetson AGX Orin, aliases: [AGX Orin], arch: "8.7", sms: 14, most_sms: 16, memory_mib: 32768}
  - {name: Jetson AGX Orin 32GB, aliases: [AGX Orin 32GB], arch: "8.7", sms: 14, memory_mib: 32768}
  - {name: Jetson AGX Orin 64GB, aliases: [AGX Orin 64GB], arch: "8.7", sms: 16, memory_mib: 65536}
  - {name: Jetson Thor, aliases: [Thor, Jetson AGX Thor, AGX Thor], arch: "11.0", sms: 12, most_sms: 20, memory_mib: 65536}
  - {name: Jetson T4000, aliases: [T4000], arch: "11.0", sms: 12, memory_mib: 65536}
  - {name: Jetson T5000, aliases: [T5000], arch: "11.0", sms: 20, memory_mib: 131072}
