// cudaBindTexture and its relatives, in the forms that take a pointer to a textureReference. They
// do not need nvcc, so .cpp files can call them too.

#ifndef CUKIT_LEGACY_DETAIL_TEXTURE_BINDING_H
#define CUKIT_LEGACY_DETAIL_TEXTURE_BINDING_H

#include <limits.h>

#include "texture_settings.h"

extern "C++" {
namespace cukit {
namespace detail {

// Translates `format` into the driver's descriptor, and leaves the width and height 0. If a texture
// cannot have that format, the failure is recorded in `device`.
CUKIT_DETAIL_PER_LIBRARY inline CUDA_ARRAY_DESCRIPTOR describe_texels(
    DeviceTexture &device, const textureReference *host, const cudaChannelFormatDesc *format) {
  static const struct {
    cudaChannelFormatKind kind;
    int bits;
    CUarray_format format;
  } known[] = {
      {cudaChannelFormatKindUnsigned, 8, CU_AD_FORMAT_UNSIGNED_INT8},
      {cudaChannelFormatKindUnsigned, 16, CU_AD_FORMAT_UNSIGNED_INT16},
      {cudaChannelFormatKindUnsigned, 32, CU_AD_FORMAT_UNSIGNED_INT32},
      {cudaChannelFormatKindSigned, 8, CU_AD_FORMAT_SIGNED_INT8},
      {cudaChannelFormatKindSigned, 16, CU_AD_FORMAT_SIGNED_INT16},
      {cudaChannelFormatKindSigned, 32, CU_AD_FORMAT_SIGNED_INT32},
      {cudaChannelFormatKindFloat, 16, CU_AD_FORMAT_HALF},
      {cudaChannelFormatKindFloat, 32, CU_AD_FORMAT_FLOAT},
  };
  const cudaChannelFormatDesc given = format ? *format : cudaChannelFormatDesc();
  const unsigned channels = given.w ? 4 : given.y ? 2 : 1;
  const bool uniform = given.y == (channels > 1 ? given.x : 0) && given.z == given.w &&
                       given.w == (channels > 2 ? given.x : 0);
  if (device.ok() && host->cukit_detail_read_mode == cudaReadModeNormalizedFloat && given.x == 32) {
    device.fail(cudaErrorInvalidNormSetting, "only 8-bit and 16-bit integers can be normalized");
  }
  for (const auto &entry : known) {
    if (uniform && entry.kind == given.f && entry.bits == given.x) {
      return {0, 0, entry.format, channels};
    }
  }
  device.fail(cudaErrorInvalidChannelDescriptor,
              "a texel must have 1, 2 or 4 equal channels of 8, 16 or 32 bits");
  return {0, 0, CU_AD_FORMAT_FLOAT, 1};
}

// Returns how many bytes `pointer` lies past an address at which a texture can begin, and stores
// that in `*offset`. The kernel has to allow for it in its coordinates, so a misaligned pointer is
// a failure if `offset` is NULL.
CUKIT_DETAIL_PER_LIBRARY inline size_t misalignment(DeviceTexture &device, const void *pointer,
                                                    size_t *offset) {
  int ordinal = 0;
  int alignment = 1;
  if (device.ok() && cudaGetDevice(&ordinal) == cudaSuccess) {
    cudaDeviceGetAttribute(&alignment, cudaDevAttrTextureAlignment, ordinal);
  }
  const size_t bytes = reinterpret_cast<size_t>(pointer) % static_cast<size_t>(alignment);
  if (offset) {
    *offset = bytes;
  } else if (bytes != 0) {
    // The driver refuses this too. If `cukit run --guard` has moved the memory, it thus says so.
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear.devPtr = const_cast<void *>(pointer);
    resource.res.linear.desc.x = 8;
    resource.res.linear.sizeInBytes = 1;
    const cudaTextureDesc sampling = {};
    cudaTextureObject_t texture = 0;
    if (cudaCreateTextureObject(&texture, &resource, &sampling, nullptr) == cudaSuccess) {
      cudaDestroyTextureObject(texture);
    }
    device.fail(cudaErrorInvalidValue,
                "the pointer is not a multiple of textureAlignment; pass an offset, and add "
                "offset / sizeof(texel) to each x coordinate");
  }
  return bytes;
}

}  // namespace detail
}  // namespace cukit

// The default size stands for the rest of the allocation.
CUKIT_DETAIL_PER_LIBRARY inline cudaError_t cudaBindTexture(size_t *offset,
                                                            const textureReference *reference,
                                                            const void *pointer,
                                                            const cudaChannelFormatDesc *format,
                                                            size_t size = UINT_MAX) {
  cukit::detail::DeviceTexture device(reference);
  const CUDA_ARRAY_DESCRIPTOR texels = describe_texels(device, reference, format);
  const size_t before = misalignment(device, pointer, offset);
  if (!pointer || size == 0) return device.unbind();

  const auto address = reinterpret_cast<CUdeviceptr>(pointer);
  if (device.needs_binding()) {
    const auto &driver = cukit::detail::driver_functions();
    CUdeviceptr start = 0;
    size_t allocated = 0;
    if (driver.allocation_of(&start, &allocated, address) != cudaSuccess) {
      device.fail(cudaErrorInvalidValue, "the pointer is not to device memory");
    }
    if (size == UINT_MAX) size = start + allocated - address;
    size_t unused_offset = 0;
    if (device.ok()) {
      device.check(
          driver.set_format(device.handle(), texels.Format, static_cast<int>(texels.NumChannels)),
          "the driver refuses the channel descriptor");
      device.check(
          driver.set_address(&unused_offset, device.handle(), address - before, before + size),
          "the range exceeds maxTexture1DLinear texels; pass a smaller size");
    }
  }
  return device.finish_binding(before);
}

CUKIT_DETAIL_PER_LIBRARY inline cudaError_t cudaBindTexture2D(
    size_t *offset, const textureReference *reference, const void *pointer,
    const cudaChannelFormatDesc *format, size_t width, size_t height, size_t pitch) {
  cukit::detail::DeviceTexture device(reference);
  CUDA_ARRAY_DESCRIPTOR texels = describe_texels(device, reference, format);
  const size_t before = misalignment(device, pointer, offset);
  if (device.needs_binding()) {
    texels.Width = width + before / (texels.NumChannels * static_cast<size_t>(format->x) / 8);
    texels.Height = height;
    const CUdeviceptr start = reinterpret_cast<CUdeviceptr>(pointer) - before;
    device.check(
        cukit::detail::driver_functions().set_address_2d(device.handle(), &texels, start, pitch),
        "the pitch must be a multiple of texturePitchAlignment, and the extent within "
        "maxTexture2DLinear");
  }
  return device.finish_binding(before);
}

CUKIT_DETAIL_PER_LIBRARY inline cudaError_t cudaBindTextureToArray(
    const textureReference *reference, cudaArray_const_t array,
    const cudaChannelFormatDesc *format) {
  cukit::detail::DeviceTexture device(reference);
  device.check_format(array, format);
  if (device.needs_binding()) {
    const auto &driver = cukit::detail::driver_functions();
    device.check(driver.set_array(device.handle(), array, CU_TRSA_OVERRIDE_FORMAT),
                 "the driver refuses the array");
  }
  return device.finish_binding(/*offset=*/0);
}

CUKIT_DETAIL_PER_LIBRARY inline cudaError_t cudaBindTextureToMipmappedArray(
    const textureReference *reference, cudaMipmappedArray_const_t levels,
    const cudaChannelFormatDesc *format) {
  cukit::detail::DeviceTexture device(reference);
  cudaArray_t first = nullptr;
  cudaGetMipmappedArrayLevel(&first, levels, 0);  // The next line reports a failure.
  device.check_format(first, format);
  if (device.needs_binding()) {
    const auto &driver = cukit::detail::driver_functions();
    device.check(driver.set_mipmapped_array(device.handle(), levels, CU_TRSA_OVERRIDE_FORMAT),
                 "the driver refuses the array");
  }
  return device.finish_binding(/*offset=*/0);
}

CUKIT_DETAIL_PER_LIBRARY inline cudaError_t cudaUnbindTexture(const textureReference *reference) {
  return cukit::detail::DeviceTexture(reference).unbind();
}

CUKIT_DETAIL_PER_LIBRARY inline cudaError_t cudaGetTextureAlignmentOffset(
    size_t *offset, const textureReference *reference) {
  cukit::detail::DeviceTexture device(reference);
  if (!offset) {
    device.fail(cudaErrorInvalidValue, "the pointer for the offset is NULL");
  } else if (!device.is_bound()) {
    device.fail(cudaErrorInvalidTextureBinding, "it is not bound");
  } else {
    *offset = __atomic_load_n(&reference->cukit_detail_offset, __ATOMIC_RELAXED);
  }
  return device.status();
}

CUKIT_DETAIL_PER_LIBRARY inline cudaError_t cudaGetTextureReference(
    const textureReference **reference, const void *symbol) {
  return cukit::detail::get_reference(reference, symbol, cudaErrorInvalidTexture);
}

}  // extern "C++"

#endif  // CUKIT_LEGACY_DETAIL_TEXTURE_BINDING_H
