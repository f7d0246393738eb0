"""NVIDIA's published limits of three GPUs, and whether a recorded launch would run."""
from __future__ import annotations

import math
from typing import NamedTuple

NO_OPT_IN = -1
DEFAULT_SMEM = 49152


class Gpu(NamedTuple):
    name: str
    # The runtime's queries give these five, in the order of runtime.h.
    major: int
    minor: int
    sms: int
    threads_sm: int
    smem_opt_in: int
    blocks_sm: int
    smem_sm: int
    smem_reserved: int
    smem_unit: int
    most_cluster: int


GPUS = (Gpu("T4", 7, 5, 40, 1024, 65536, 16, 65536, 0, 256, 1),
        Gpu("RTX 3090", 8, 6, 82, 1536, 101376, 16, 102400, 1024, 128, 1),
        Gpu("H100 SXM", 9, 0, 132, 2048, 232448, 32, 233472, 1024, 128, 8))


class Record(NamedTuple):
    """A launch that a run made."""
    symbol: str
    site: int
    grid: tuple[int, ...]
    block: tuple[int, ...]
    cluster: tuple[int, ...]  # zeros for none
    dynamic_smem: int
    opt_in: int
    cooperative: int


def most_threads(symbol: str) -> int:
    return 512 if "heavy" in symbol else 256 if "bounded" in symbol else 1024


def facts_of(gpu: Gpu, symbol: str) -> dict[str, int]:
    return {"device.major": gpu.major, "device.minor": gpu.minor, "device.multiProcessorCount": gpu.sms,
            "device.maxThreadsPerMultiProcessor": gpu.threads_sm, "device.sharedMemPerBlockOptin": gpu.smem_opt_in,
            "device.sharedMemPerBlock": DEFAULT_SMEM, "device.maxThreadsPerBlock": 1024, "device.warpSize": 32,
            "device.maxGridSize[1]": 65535, "kernel.maxThreadsPerBlock": most_threads(symbol),
            "kernel.sharedSizeBytes": 0}


def is_empty(sizes: tuple[int, ...]) -> bool:
    """A dimension is zero, or is negative as an int."""
    return not all(0 < size < 2**31 for size in sizes)


def resident_blocks(gpu: Gpu, record: Record) -> int:
    warps = -(-math.prod(record.block) // 32)
    smem = -(-(record.dynamic_smem + gpu.smem_reserved) // gpu.smem_unit) * gpu.smem_unit
    # Only `heavy` has enough registers for them to matter.
    most_warps = 16 if "heavy" in record.symbol else gpu.threads_sm // 32
    return min(gpu.blocks_sm, most_warps // warps, gpu.smem_sm // max(smem, 1))


def refused_parts(gpu: Gpu, record: Record) -> set[str]:
    """The figures, under the results' names for them, for which the GPU refuses a launch."""
    most_smem = DEFAULT_SMEM if record.opt_in == NO_OPT_IN else record.opt_in
    fails = {"block": not 0 < math.prod(record.block) <= most_threads(record.symbol) or record.block[2] > 64,
             "grid": is_empty(record.grid) or max(record.grid[1:]) > 65535, "dynamic_smem": record.dynamic_smem > most_smem}
    if any(record.cluster):
        fails["cluster"] = (not 0 < math.prod(record.cluster) <= gpu.most_cluster
                            or any(blocks % size for blocks, size in zip(record.grid, record.cluster)))
    # A cooperative grid's limit rests on its block and its shared memory, so it has none until those fit.
    if record.cooperative:
        fails["grid"] = is_empty(record.grid) or (
            not fails["block"] and not fails["dynamic_smem"] and math.prod(record.grid) > resident_blocks(gpu, record) * gpu.sms)
    return {part for part, does in fails.items() if does}
