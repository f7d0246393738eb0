enable_language(CUDA)
add_library(kernels STATIC ../heavy.cu)
