// A C file that reaches the runtime only through another header of the toolkit's.

#include <channel_descriptor.h>

#include "shared.h"

int clock_rate_in_c(const struct Context *context) { return context->device.clockRate; }
int batch_in_c(const struct Context *context) { return context->batch; }
cudaError_t query_in_c(struct cudaDeviceProp *device) { return cudaGetDeviceProperties(device, 0); }
