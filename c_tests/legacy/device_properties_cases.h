// The removed fields of cudaDeviceProp hold the device's own values.

#include <cukit/legacy.h>
#include <string.h>

#include "test.h"

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"  // For `= {0}` on CUDA 12.

static int attribute(enum cudaDeviceAttr which) {
  int value = -1;
  EXPECT_EQ(cudaDeviceGetAttribute(&value, which, 0), cudaSuccess);
  return value;
}

TEST(fields_equal_the_attributes) {
  struct cudaDeviceProp device;
  memset(&device, 0xff, sizeof device);
  EXPECT_EQ(cudaGetDeviceProperties(&device, 0), cudaSuccess);
  EXPECT(device.clockRate > 0);
  EXPECT_EQ(device.clockRate, attribute(cudaDevAttrClockRate));
  EXPECT_EQ(device.memoryClockRate, attribute(cudaDevAttrMemoryClockRate));
  EXPECT_EQ(device.deviceOverlap, attribute(cudaDevAttrGpuOverlap));
  EXPECT_EQ(device.kernelExecTimeoutEnabled, attribute(cudaDevAttrKernelExecTimeout));
  EXPECT_EQ(device.computeMode, attribute(cudaDevAttrComputeMode));
  EXPECT_EQ(device.maxTexture1DLinear, attribute(cudaDevAttrMaxTexture1DLinearWidth));
  EXPECT_EQ(device.singleToDoublePrecisionPerfRatio,
            attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio));
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_EQ(device.multiProcessorCount, attribute(cudaDevAttrMultiProcessorCount));
  EXPECT_EQ(device.sharedMemPerBlockOptin, attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin));
  EXPECT_EQ(device.memoryPoolsSupported, attribute(cudaDevAttrMemoryPoolsSupported));
}

TEST(the_struct_still_serves_the_runtime) {
  struct cudaDeviceProp wanted = {0};
  EXPECT(wanted.major == 0 && wanted.clockRate == 0);
  int chosen = -1;
  EXPECT_EQ(cudaChooseDevice(&chosen, &wanted), cudaSuccess);
  EXPECT(chosen >= 0);
  EXPECT_EQ(cudaGetDeviceProperties(&wanted, 1 << 20), cudaErrorInvalidDevice);
  EXPECT_EQ(cudaGetDeviceProperties(&wanted, 0), cudaSuccess);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
  EXPECT_EQ(cudaChooseDevice(&chosen, &wanted), cudaSuccess);
}

TEST(any_device_will_do) {
  const struct cudaDeviceProp wanted = cudaDevicePropDontCare;
  EXPECT(wanted.major == -1 && wanted.minor == -1 && wanted.totalGlobalMem == 0);
  int chosen = -1;
  EXPECT_EQ(cudaChooseDevice(&chosen, &wanted), cudaSuccess);
  EXPECT(chosen >= 0);
}
