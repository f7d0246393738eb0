// The guard finds the toolkit's folder by this file, and puts its probe after this declaration.
extern "C" unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block = 1, size_t smem = 0, cudaStream_t = 0);
