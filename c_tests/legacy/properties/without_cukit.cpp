// A file that sees the toolkit's own struct. It also holds the mock runtime.

#define CUKIT_NO_LEGACY
#include <cuda_runtime_api.h>

#include "shared.h"

void fill_without_cukit(Context &context, const cudaDeviceProp &device) {
  context.device = device;
  context.device.hostNumaMultinodeIpcSupported = 5;
  context.batch = 64;
}

int OwnApi::cudaGetDeviceProperties(int device) const { return device + 1; }

cudaError_t mock_last_error;
int mock_attribute_calls;

cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int device) {
  if (device > 1) return mock_last_error = cudaErrorInvalidDevice;
  *properties = cudaDeviceProp();
  properties->major = 9;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  ++mock_attribute_calls;
  if (device != 0) return mock_last_error = cudaErrorInvalidValue;
  *value = MOCK_VALUE(attribute);
  return cudaSuccess;
}

cudaError_t cudaPeekAtLastError() { return mock_last_error; }

cudaError_t cudaGetLastError() {
  const cudaError_t error = mock_last_error;
  mock_last_error = cudaSuccess;
  return error;
}
