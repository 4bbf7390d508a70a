// Restores AliasTemporaries, which divides one allocation among several uses.

#ifndef CUKIT_LEGACY_CUB_TEMPORARIES_H
#define CUKIT_LEGACY_CUB_TEMPORARIES_H

#include "family.h"

#if CUKIT_DETAIL_CUB_VERSION >= 300000 && __has_include(<crt/host_defines.h>)

#include <driver_types.h>

#include <cuda/std/cstdint>

namespace cukit::detail::cub_names {

// Points each of `parts` at its own piece of `storage`, aligned to 256 bytes. If `storage` is null,
// only sets `bytes` to the size that it needs.
template <int Count>
CUKIT_DETAIL_HOST_DEVICE cudaError_t AliasTemporaries(void *storage, size_t &bytes,
                                                      void *(&parts)[Count],
                                                      const size_t (&sizes)[Count]) {
  constexpr size_t alignment = 256;
  size_t offsets[Count + 1] = {};
  for (int i = 0; i < Count; ++i) {
    offsets[i + 1] = offsets[i] + (sizes[i] + alignment - 1) / alignment * alignment;
  }
  const size_t needed = offsets[Count] + alignment - 1;  // The storage itself may be misaligned.
  if (storage == nullptr) {
    bytes = needed;
    return cudaSuccess;
  }
  if (bytes < needed) return cudaErrorInvalidValue;

  const size_t padding = -reinterpret_cast<::cuda::std::uintptr_t>(storage) % alignment;
  for (int i = 0; i < Count; ++i) parts[i] = static_cast<char *>(storage) + padding + offsets[i];
  return cudaSuccess;
}

}  // namespace cukit::detail::cub_names

#endif
#endif  // CUKIT_LEGACY_CUB_TEMPORARIES_H
