// A file that gets only the folder silent_families, and includes nothing of cukit's itself.

#include "other_files.h"

__device__ int elsewhere[3];
__device__ int namesake[5];

cudaError_t size_from_silent_file(size_t *size, const char *name) {
  return cudaGetSymbolSize(size, name);
}

int clock_rate_in_silent_file() {
  cudaDeviceProp device;
  return cudaGetDeviceProperties(&device, 0) == cudaSuccess ? device.clockRate : -1;
}
