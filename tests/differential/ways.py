"""The ways to launch $kernel with $grid, $block and $smem. Each is one statement, on one line."""
from __future__ import annotations

import random
from string import Template

CONFIG = ("cudaLaunchConfig_t config = {}; config.gridDim = $grid; config.blockDim = $block; "
          "config.dynamicSmemBytes = $smem; config.stream = HERE;")
NODE = ("cudaKernelNodeParams node = {}; node.func = (void *)$kernel; node.gridDim = $grid; node.blockDim = $block; "
        "node.sharedMemBytes = $smem;")
HANDLE = "cudaFunction_t handle; cudaGetFuncBySymbol(&handle, (const void *)$kernel); dim3 grid = $grid, block = $block;"
AXES = "grid.x, grid.y, grid.z, block.x, block.y, block.z"
CLUSTER = ("cudaLaunchAttribute all[2] = {}; all[0].id = cudaLaunchAttributePriority; "
           "all[1].id = cudaLaunchAttributeClusterDimension; all[1].val.clusterDim.x = $cluster; "
           "all[1].val.clusterDim.y = all[1].val.clusterDim.z = 1; config.attrs = all; config.numAttrs = 2;")

CHEVRONS = "$kernel<<<$grid, $block, $smem, HERE>>>(nullptr, 0);"
ORDINARY = (
    *[CHEVRONS] * 14,
    "cudaLaunchKernel((const void *)$kernel, $grid, $block, nullptr, $smem, HERE);",
    "cudaLaunchKernel<void(float *, int)>($kernel, $grid, $block, nullptr, $smem, HERE);",
    f"{{ {CONFIG} cudaLaunchKernelEx(&config, $kernel, nullptr, 0); }}",
    f"{{ {CONFIG} cudaLaunchKernelExC(&config, (const void *)$kernel, nullptr); }}",
    f"{{ {NODE} cudaGraphNode_t added; cudaGraphAddKernelNode(&added, cudaGraph_t(HERE), nullptr, 0, &node); }}",
    f"{{ {NODE} cudaGraphKernelNodeSetParams(cudaGraphNode_t(HERE), &node); }}",
    f"{{ {NODE} cudaGraphExecKernelNodeSetParams(nullptr, cudaGraphNode_t(HERE), &node); }}",
    "{ cudaGraphNodeParams node = {}; node.type = cudaGraphNodeTypeKernel; node.kernel.func = (void *)$kernel; "
    "node.kernel.gridDim = dim3($grid); node.kernel.blockDim = dim3($block); node.kernel.sharedMemBytes = $smem; "
    "cudaGraphNodeSetParams(cudaGraphNode_t(HERE), &node); }",
    f"{{ {HANDLE} cuLaunchKernel(handle, {AXES}, $smem, HERE, nullptr, nullptr); }}",
    f"{{ {HANDLE} CUlaunchConfig config = {{{AXES}, unsigned($smem), HERE}}; cuLaunchKernelEx(&config, handle, nullptr, nullptr); }}",
    f"{{ {HANDLE} CUDA_KERNEL_NODE_PARAMS node = {{handle, {AXES}, unsigned($smem)}}; CUgraphNode added; "
    "cuGraphAddKernelNode(&added, CUgraph(HERE), nullptr, 0, &node); }",
)

COOPERATIVE = (
    "cudaLaunchCooperativeKernel((const void *)$kernel, $grid, $block, nullptr, $smem, HERE);",
    f"{{ {CONFIG} cudaLaunchAttribute only; only.id = cudaLaunchAttributeCooperative; only.val.cooperative = 1; "
    "config.attrs = &only; config.numAttrs = 1; cudaLaunchKernelEx(&config, $kernel, nullptr, 0); }",
    f"{{ {HANDLE} cuLaunchCooperativeKernel(handle, {AXES}, $smem, HERE, nullptr); }}",
)

# These have $cluster too.
CLUSTERED = (
    f"{{ {CONFIG} {CLUSTER} cudaLaunchKernelEx(&config, $kernel, nullptr, 0); }}",
    f"{{ {CONFIG} {CLUSTER} cudaLaunchKernelExC(&config, (const void *)$kernel, nullptr); }}",
)


def spell(chance: random.Random, ways: tuple[str, ...], **parts: str) -> str:
    return Template(chance.choice(ways)).substitute(parts)
