// A file in which cukit comes too late to name the restored fields.

#ifdef TOOLKIT_HEADER
#include TOOLKIT_HEADER
#endif

#include <cukit/legacy.h>

#include "shared.h"

cudaError_t query_in_late_file(struct cudaDeviceProp *device) {
  const struct cudaDeviceProp any = cudaDevicePropDontCare;
  *device = any;
  return cudaGetDeviceProperties(device, 0);
}
