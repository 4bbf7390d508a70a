// texture<Element, dimensions, mode>, and the binding functions that take one.

#ifndef CUKIT_LEGACY_DETAIL_TEXTURE_TEMPLATE_H
#define CUKIT_LEGACY_DETAIL_TEXTURE_TEMPLATE_H

#include "texture_binding.h"

// The code that nvcc generates still calls this at start-up for each texture in the file, but the
// runtime no longer defines it. It stays static when that code declares it again.
extern "C" {
static inline void __cudaRegisterTexture(void **, const textureReference *variable,
                                         const void **device_name, const char *name, int, int,
                                         int) {
  cukit::detail::register_reference<cukit::detail::ThisFile>(
      variable, sizeof *variable, name, static_cast<const void *>(device_name));
}
}

extern "C++" {

template <class Element, int dimensions = cudaTextureType1D,
          cudaTextureReadMode mode = cudaReadModeElementType>
struct __device_builtin_texture_type__ texture : textureReference {
  // The constructors are templates so that each source file has its own. Each records that file's
  // module_anchor, by which a bind finds the module that holds the texture.
  template <class File = cukit::detail::ThisFile>
  __host__ __forceinline__ texture(int normalize = 0,
                                   cudaTextureFilterMode filter = cudaFilterModePoint,
                                   cudaTextureAddressMode address = cudaAddressModeClamp) noexcept
      : texture(normalize, filter, address, cudaCreateChannelDesc<Element>(),
                static_cast<File *>(nullptr)) {}

  template <class File = cukit::detail::ThisFile>
  __host__ __forceinline__ texture(int normalize, cudaTextureFilterMode filter,
                                   cudaTextureAddressMode address, cudaChannelFormatDesc format,
                                   File * = nullptr) noexcept
      : textureReference() {
    normalized = normalize;
    filterMode = filter;
    addressMode[0] = addressMode[1] = addressMode[2] = address;
    channelDesc = format;
    cukit_detail_owner = cukit::detail::anchor_file<File>();
    cukit_detail_read_mode = mode;
    cukit_detail_fetches_integers =
        mode == cudaReadModeElementType &&
        cudaCreateChannelDesc<Element>().f != cudaChannelFormatKindFloat;
  }
};

#define CUKIT_DETAIL_FOR_TEXTURES                                    \
  template <class Element, int dimensions, cudaTextureReadMode mode> \
  CUKIT_DETAIL_PER_LIBRARY inline cudaError_t

CUKIT_DETAIL_FOR_TEXTURES cudaBindTexture(size_t *offset,
                                          const texture<Element, dimensions, mode> &reference,
                                          const void *pointer, const cudaChannelFormatDesc &format,
                                          size_t size = UINT_MAX) {
  return cudaBindTexture(offset, &reference, pointer, &format, size);
}

CUKIT_DETAIL_FOR_TEXTURES cudaBindTexture(size_t *offset,
                                          const texture<Element, dimensions, mode> &reference,
                                          const void *pointer, size_t size = UINT_MAX) {
  return cudaBindTexture(offset, &reference, pointer, &reference.channelDesc, size);
}

CUKIT_DETAIL_FOR_TEXTURES cudaBindTexture2D(size_t *offset,
                                            const texture<Element, dimensions, mode> &reference,
                                            const void *pointer,
                                            const cudaChannelFormatDesc &format, size_t width,
                                            size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, &reference, pointer, &format, width, height, pitch);
}

CUKIT_DETAIL_FOR_TEXTURES cudaBindTexture2D(size_t *offset,
                                            const texture<Element, dimensions, mode> &reference,
                                            const void *pointer, size_t width, size_t height,
                                            size_t pitch) {
  return cudaBindTexture2D(offset, reference, pointer, reference.channelDesc, width, height, pitch);
}

CUKIT_DETAIL_FOR_TEXTURES cudaBindTextureToArray(
    const texture<Element, dimensions, mode> &reference, cudaArray_const_t array,
    const cudaChannelFormatDesc &format) {
  return cudaBindTextureToArray(&reference, array, &format);
}

CUKIT_DETAIL_FOR_TEXTURES cudaBindTextureToArray(
    const texture<Element, dimensions, mode> &reference, cudaArray_const_t array) {
  return cudaBindTextureToArray(reference, array, cukit::detail::format_of(array));
}

CUKIT_DETAIL_FOR_TEXTURES cudaBindTextureToMipmappedArray(
    const texture<Element, dimensions, mode> &reference, cudaMipmappedArray_const_t levels,
    const cudaChannelFormatDesc &format) {
  return cudaBindTextureToMipmappedArray(&reference, levels, &format);
}

CUKIT_DETAIL_FOR_TEXTURES cudaBindTextureToMipmappedArray(
    const texture<Element, dimensions, mode> &reference, cudaMipmappedArray_const_t levels) {
  cudaArray_t first = nullptr;
  cudaGetMipmappedArrayLevel(&first, levels, 0);  // The binding reports a failure.
  return cudaBindTextureToMipmappedArray(reference, levels, cukit::detail::format_of(first));
}

CUKIT_DETAIL_FOR_TEXTURES cudaUnbindTexture(const texture<Element, dimensions, mode> &reference) {
  return cudaUnbindTexture(&reference);
}

CUKIT_DETAIL_FOR_TEXTURES cudaGetTextureAlignmentOffset(
    size_t *offset, const texture<Element, dimensions, mode> &reference) {
  return cudaGetTextureAlignmentOffset(offset, &reference);
}

#undef CUKIT_DETAIL_FOR_TEXTURES

}  // extern "C++"

#endif  // CUKIT_LEGACY_DETAIL_TEXTURE_TEMPLATE_H
