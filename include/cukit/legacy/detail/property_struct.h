// Defines cudaDeviceProp with the fields that CUDA 13 took out, and makes cudaGetDeviceProperties
// fill them. For C and C++.
//
// The struct keeps the toolkit's name, size and layout, so files built with and without cukit can
// share one: the restored fields are the last ints of the toolkit's `reserved`. Naming them means
// defining the struct in the toolkit's place, which works only before driver_types.h has been read.
// So the wrappers of the toolkit's headers include this file first.

#if !defined(CUKIT_LEGACY_DETAIL_PROPERTY_STRUCT_H) && !defined(__CUDACC_RTC__) && \
    !defined(__ASSEMBLER__) && __has_include(<crt/host_defines.h>)
#define CUKIT_LEGACY_DETAIL_PROPERTY_STRUCT_H

#pragma GCC system_header  // Modern code gets this file too, under any warning flags.

// CUDART_VERSION comes only with cuda_runtime_api.h, which is too late. This macro is new in 13.0.
// The path through crt/ passes over a header of the same name that the project may have.
#include <crt/../vector_types.h>
#ifdef __NV_SILENCE_DEPRECATION_BEGIN

#if defined(__CUDA_INTERNAL_COMPILATION__) && !defined(__DRIVER_TYPES_H__)

// nvcc's last pass compiles generated code, which reads the toolkit's types again through
// builtin_types.h. That code already holds a cudaDeviceProp, from one of the branches below.
#define cudaDeviceProp cukit_detail_toolkit_properties
#include <crt/../driver_types.h>
#undef cudaDeviceProp

#elif defined(CUKIT_NO_LEGACY) || defined(CUKIT_NO_LEGACY_DEVICE_PROPERTIES)

// The last pass gets no -D flags, and renames the struct regardless. So this separates the
// toolkit's definition from the attribute that would keep it out of the generated code.
#if defined(__NVCC__) && defined(__CUDACC__) && !defined(__DRIVER_TYPES_H__)
#define cudaDeviceProp             \
  cukit_detail_toolkit_properties; \
  struct cudaDeviceProp
#include <crt/../driver_types.h>
#undef cudaDeviceProp
#endif

#else

#ifndef __DRIVER_TYPES_H__

#define cudaDeviceProp cukit_detail_toolkit_properties
#include <crt/../driver_types.h>
#undef cudaDeviceProp

#include "property_names.h"

#define CUKIT_DETAIL_HAS_RESTORED_FIELDS
#define CUKIT_DETAIL_TOOLKIT_FIELD(name) ((struct cukit_detail_toolkit_properties *)0)->name
#define CUKIT_DETAIL_SAME_FIELD(name) __typeof__(CUKIT_DETAIL_TOOLKIT_FIELD(name)) name;

struct cudaDeviceProp {
  CUKIT_DETAIL_EACH_PROPERTY(CUKIT_DETAIL_SAME_FIELD)
  int reserved[48];
  int clockRate;
  int memoryClockRate;
  int deviceOverlap;
  int kernelExecTimeoutEnabled;
  int computeMode;
  int maxTexture1DLinear;
  int singleToDoublePrecisionPerfRatio;
  int cooperativeMultiDeviceLaunch;
};

// A later toolkit may take new fields from the front of `reserved`, but may not move any other.
// This is an array because C99 and C++03 have no static assertion.
#define CUKIT_DETAIL_SAME_OFFSET(name)                 \
  &&__builtin_offsetof(struct cudaDeviceProp, name) == \
      __builtin_offsetof(struct cukit_detail_toolkit_properties, name)
typedef char cukit_unknown_cudaDeviceProp__define_CUKIT_NO_LEGACY_DEVICE_PROPERTIES
    [sizeof(struct cudaDeviceProp) == sizeof(struct cukit_detail_toolkit_properties)
                                          CUKIT_DETAIL_EACH_PROPERTY(CUKIT_DETAIL_SAME_OFFSET)
         ? 1
         : -1];

#endif  // __DRIVER_TYPES_H__

#include "property_query.h"

#endif
#endif  // CUDA 13
#endif  // CUKIT_LEGACY_DETAIL_PROPERTY_STRUCT_H
