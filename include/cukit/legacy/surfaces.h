// Restores surface references, which CUDA 12 removed. detail/references.h explains how.

#ifndef CUKIT_LEGACY_SURFACES_H
#define CUKIT_LEGACY_SURFACES_H

#include <cuda_runtime_api.h>

#if CUDART_VERSION >= 12000 && defined(__cplusplus) && __cplusplus >= 201103L && \
    !defined(CUKIT_NO_LEGACY_SURFACES)

#include "detail/references.h"

extern "C++" {

struct surfaceReference {
  cudaChannelFormatDesc channelDesc;
  cukit::detail::FindRegistration cukit_detail_owner;
};

CUKIT_DETAIL_PER_LIBRARY inline cudaError_t cudaBindSurfaceToArray(
    const surfaceReference *reference, cudaArray_const_t array,
    const cudaChannelFormatDesc *format) {
  cukit::detail::DeviceReference<CUsurfref> device(
      reference, &cukit::detail::DriverFunctions::find_surface, cudaErrorInvalidSurface);
  device.check_format(array, format);
  if (device.needs_binding()) {
    device.check(
        cukit::detail::driver_functions().set_surface_array(device.handle(), array, /*flags=*/0),
        "the array must be allocated with cudaArraySurfaceLoadStore");
  }
  return device.status();
}

CUKIT_DETAIL_PER_LIBRARY inline cudaError_t cudaGetSurfaceReference(
    const surfaceReference **reference, const void *symbol) {
  return cukit::detail::get_reference(reference, symbol, cudaErrorInvalidSurface);
}

#ifdef __CUDACC__

// The code that nvcc generates still calls this at start-up for each surface in the file, but the
// runtime no longer defines it. It stays static when that code declares it again.
extern "C" {
static inline void __cudaRegisterSurface(void **, const surfaceReference *variable,
                                         const void **device_name, const char *name, int, int) {
  cukit::detail::register_reference<cukit::detail::ThisFile>(
      variable, sizeof *variable, name, static_cast<const void *>(device_name));
}
}

template <class Element, int dimensions = cudaSurfaceType1D>
struct __device_builtin_surface_type__ surface : surfaceReference {
  // The constructors are templates so that each source file has its own. Each records that file's
  // module_anchor, by which a bind finds the module that holds the surface.
  template <class File = cukit::detail::ThisFile>
  __host__ __forceinline__ surface() noexcept
      : surface(cudaCreateChannelDesc<Element>(), static_cast<File *>(nullptr)) {}

  template <class File = cukit::detail::ThisFile>
  __host__ __forceinline__ surface(cudaChannelFormatDesc format, File * = nullptr) noexcept {
    channelDesc = format;
    cukit_detail_owner = cukit::detail::anchor_file<File>();
  }
};

template <class Element, int dimensions>
CUKIT_DETAIL_PER_LIBRARY inline cudaError_t cudaBindSurfaceToArray(
    const surface<Element, dimensions> &reference, cudaArray_const_t array,
    const cudaChannelFormatDesc &format) {
  return cudaBindSurfaceToArray(&reference, array, &format);
}

template <class Element, int dimensions>
CUKIT_DETAIL_PER_LIBRARY inline cudaError_t cudaBindSurfaceToArray(
    const surface<Element, dimensions> &reference, cudaArray_const_t array) {
  return cudaBindSurfaceToArray(reference, array, cukit::detail::format_of(array));
}

// Defines surf2Dread, surf2Dwrite and the like for references, by calling those for surface
// objects.
#define CUKIT_DETAIL_SURFACE_ACCESS(shape)                                                  \
  template <class Element, class... Coordinates>                                            \
  static __device__ __forceinline__ Element surf##shape##read(                              \
      surface<void, cudaSurfaceType##shape> reference, Coordinates... at) {                 \
    return surf##shape##read<Element>(cukit::detail::handle_of(reference), at...);          \
  }                                                                                         \
  template <class Element, class... Coordinates>                                            \
  static __device__ __forceinline__ void surf##shape##read(                                 \
      Element *value, surface<void, cudaSurfaceType##shape> reference, Coordinates... at) { \
    surf##shape##read(value, cukit::detail::handle_of(reference), at...);                   \
  }                                                                                         \
  template <class Element, class... Coordinates>                                            \
  static __device__ __forceinline__ void surf##shape##write(                                \
      Element value, surface<void, cudaSurfaceType##shape> reference, Coordinates... at) {  \
    surf##shape##write(value, cukit::detail::handle_of(reference), at...);                  \
  }

CUKIT_DETAIL_SURFACE_ACCESS(1D)
CUKIT_DETAIL_SURFACE_ACCESS(2D)
CUKIT_DETAIL_SURFACE_ACCESS(3D)
CUKIT_DETAIL_SURFACE_ACCESS(1DLayered)
CUKIT_DETAIL_SURFACE_ACCESS(2DLayered)
CUKIT_DETAIL_SURFACE_ACCESS(Cubemap)
CUKIT_DETAIL_SURFACE_ACCESS(CubemapLayered)

#undef CUKIT_DETAIL_SURFACE_ACCESS

#endif  // __CUDACC__

}  // extern "C++"

#endif
#endif  // CUKIT_LEGACY_SURFACES_H
