// cudaDeviceProp has the toolkit's name, size and layout, and its restored fields are filled.

#include <cuda_occupancy.h>
#include <cuda_runtime.h>
#include <cukit/legacy.h>

#include <typeinfo>

#include "shared.h"
#include "test.h"

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

TEST(the_struct_is_the_same_in_every_file) {
  const int clockRate = 7;
  cudaDeviceProp device = {"aggregate", {}, {}, 0, 0, 0, 0, 32};
  device.clockRate = clockRate;
  Context context = {};
  fill_without_cukit(context, device);
  EXPECT_EQ(sizeof device, 1008);
  EXPECT_TEXT(typeid(device).name(), "14cudaDeviceProp");
  EXPECT_TEXT(context.device.name, "aggregate");
  EXPECT_EQ(context.device.hostNumaMultinodeIpcSupported, 5);
  EXPECT_EQ(context.batch, 64);
  EXPECT_EQ(batch_in_c(&context), 64);
  EXPECT_EQ(clock_rate_in_c(&context), 7);
  EXPECT_EQ(cudaOccDeviceProp(device).warpSize, 32);
}

static void expect_filled(const cudaDeviceProp &device) {
  EXPECT_EQ(device.major, 9);
  EXPECT_EQ(device.clockRate, MOCK_VALUE(cudaDevAttrClockRate));
  EXPECT_EQ(device.memoryClockRate, MOCK_VALUE(cudaDevAttrMemoryClockRate));
  EXPECT_EQ(device.deviceOverlap, MOCK_VALUE(cudaDevAttrGpuOverlap));
  EXPECT_EQ(device.kernelExecTimeoutEnabled, MOCK_VALUE(cudaDevAttrKernelExecTimeout));
  EXPECT_EQ(device.computeMode, MOCK_VALUE(cudaDevAttrComputeMode));
  EXPECT_EQ(device.maxTexture1DLinear, MOCK_VALUE(cudaDevAttrMaxTexture1DLinearWidth));
  EXPECT_EQ(device.singleToDoublePrecisionPerfRatio,
            MOCK_VALUE(cudaDevAttrSingleToDoublePrecisionPerfRatio));
  EXPECT_EQ(device.cooperativeMultiDeviceLaunch, 0);
}

TEST(every_way_of_asking_fills_the_fields) {
  cudaDeviceProp devices[4] = {};
  const auto pointer = &cudaGetDeviceProperties;
  EXPECT_EQ(::cudaGetDeviceProperties(&devices[0], 0), cudaSuccess);
  EXPECT_EQ(pointer(&devices[1], 0), cudaSuccess);
  EXPECT_EQ(query_in_c(&devices[2]), cudaSuccess);
  EXPECT_EQ(query_in_late_file(&devices[3]), cudaSuccess);
  for (const cudaDeviceProp &device : devices) expect_filled(device);
}

TEST(a_second_call_reads_no_attribute) {
  cudaDeviceProp first = {}, second = {};
  EXPECT_EQ(cudaGetDeviceProperties(&first, 0), cudaSuccess);
  mock_attribute_calls = 0;
  EXPECT_EQ(cudaGetDeviceProperties(&second, 0), cudaSuccess);
  EXPECT_EQ(mock_attribute_calls, 0);
  expect_filled(second);
}

TEST(only_the_runtimes_own_failure_shows) {
  cudaDeviceProp device = {};
  EXPECT_EQ(cudaGetDeviceProperties(&device, 1), cudaSuccess);
  EXPECT(device.major == 9 && device.clockRate == 0);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_EQ(cudaGetDeviceProperties(&device, 2), cudaErrorInvalidDevice);
  EXPECT_EQ(cudaGetDeviceProperties(&device, 0), cudaSuccess);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
}

TEST(a_member_keeps_the_name_of_the_function) { EXPECT_EQ(OwnApi().cudaGetDeviceProperties(1), 2); }
