// `heavy` takes 128 registers, so a block of 512 threads fits and one of 1024 does not. `light` fits any block.
__global__ void __maxnreg__(128) heavy(float *p, int n) {
  volatile float *each = p;
  float a[136];
  if (n == 0) return;
#pragma unroll
  for (int i = 0; i < 136; i++) a[i] = each[i];
#pragma unroll
  for (int i = 0; i < 136; i++) each[i] = a[i];
}

__global__ void light(float *p) { p[threadIdx.x] = 1; }
