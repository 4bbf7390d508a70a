// Restores the fields that CUDA 13 took out of cudaDeviceProp, and the initialiser
// cudaDevicePropDontCare. For C and C++. detail/property_struct.h explains how.

#ifndef CUKIT_LEGACY_DEVICE_PROPERTIES_H
#define CUKIT_LEGACY_DEVICE_PROPERTIES_H

// This one must come before the toolkit's first header.
#include "detail/property_struct.h"
// The rest.
#include "detail/old_forms.h"

#if CUDART_VERSION >= 12000 && !defined(CUKIT_NO_LEGACY_DEVICE_PROPERTIES)

#if CUDART_VERSION < 13000 || defined(CUKIT_DETAIL_HAS_RESTORED_FIELDS)
#define CUKIT_DETAIL_IF_OVERLAP(...) __VA_ARGS__
#else
#define CUKIT_DETAIL_IF_OVERLAP(...)
#endif

// cudaChooseDevice ignores a field that holds these values.
#ifdef __cplusplus
CUKIT_DETAIL_BEGIN_SHIMS
CUKIT_DETAIL_SHARED cudaDeviceProp cukit_legacy_any_device() {
  cudaDeviceProp wanted = cudaDeviceProp();
  wanted.major = wanted.minor = -1;
  CUKIT_DETAIL_IF_OVERLAP(wanted.deviceOverlap = -1;)
  return wanted;
}
CUKIT_DETAIL_END_SHIMS
#define cudaDevicePropDontCare cukit_legacy_any_device()
#else
#define cudaDevicePropDontCare \
  {.major = -1, .minor = -1, CUKIT_DETAIL_IF_OVERLAP(.deviceOverlap = -1)}
#endif

#endif
#endif  // CUKIT_LEGACY_DEVICE_PROPERTIES_H
