// The probe reads 16 of a launch's attributes, and a later one may set the cluster.
__global__ void k() {}

void run() {
    cudaLaunchAttribute attributes[17] = {};
    attributes[16].id = cudaLaunchAttributeClusterDimension;
    attributes[16].val.clusterDim.x = 2;
    attributes[16].val.clusterDim.y = attributes[16].val.clusterDim.z = 1;
    cudaLaunchConfig_t config = {};
    config.gridDim = 3;
    config.blockDim = 32;
    config.attrs = attributes;
    config.numAttrs = 17;
    cudaLaunchKernelEx(&config, k);
    // = k block=32 grid=3 cluster=?
}
