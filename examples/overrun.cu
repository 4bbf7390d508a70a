// A kernel that reads one element too far, which does not fault. `cukit run --guard` finds it.
//
//   cukit build nvcc -lineinfo -g overrun.cu -o overrun && cukit run --guard ./overrun

#include <cstdio>

__global__ void differences(const float *in, float *out, int n) {
  const int i = int(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < n) out[i] = in[i + 1] - in[i];  // The bug: the last element has no neighbour.
}

int main() {
  const int n = 1000;
  float *in = nullptr, *out = nullptr;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&out, n * sizeof(float));
  differences<<<4, 256>>>(in, out, n);
  puts(cudaGetErrorString(cudaDeviceSynchronize()));
}
