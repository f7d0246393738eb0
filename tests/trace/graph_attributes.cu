// A cluster that is set on a node may be that of any launch, since a stream's capture makes nodes of them.
__global__ void k() {}

void run(cudaStream_t capturing, cudaGraphNode_t node) {
    k<<<3, 32, 0, capturing>>>();
    // = k block=32 grid=3 cluster=?
    cudaLaunchAttributeValue value;
    value.clusterDim.x = 2;
    value.clusterDim.y = value.clusterDim.z = 1;
    cudaGraphKernelNodeSetAttribute(node, cudaLaunchAttributeClusterDimension, &value);
}
