// The kernels of extension_bugs.py. Like many, they trust their arguments.

#include <cuda_runtime.h>

#include <cstdint>

namespace {

constexpr int kBlock = 256;

__global__ void add_one_kernel(float *x, int64_t n) {
  const int64_t i = int64_t{blockIdx.x} * kBlock + threadIdx.x;
  if (i < n) x[i] += 1;
}

__global__ void take_kernel(float *out, const float *x, const int64_t *at, int64_t n) {
  const int64_t i = int64_t{blockIdx.x} * kBlock + threadIdx.x;
  if (i < n) out[i] = x[at[i]];
}

unsigned blocks(int64_t n) { return (n + kBlock - 1) / kBlock; }

}  // namespace

int launch_add_one(float *x, int64_t n) {
  add_one_kernel<<<blocks(n), kBlock>>>(x, n);
  return cudaGetLastError();
}

int launch_take(float *out, const float *x, const int64_t *at, int64_t n) {
  take_kernel<<<blocks(n), kBlock>>>(out, x, at, n);
  return cudaGetLastError();
}
