// Keeps an error that the program has left pending apart from those of cukit's own calls, and of a
// benchmark's work.
//
// A refused launch shows only as the runtime's last error, so it goes unseen while the same error
// is pending. The runtime has no call that sets that error. Once taken, it can be put back only by
// making a harmless call that fails in the same way.

#ifndef CUKIT_DETAIL_PENDING_ERROR_H
#define CUKIT_DETAIL_PENDING_ERROR_H

#include <cuda_runtime_api.h>
#ifndef __cplusplus
#include <stdbool.h>
#endif

// Takes the pending error and gives it, if it can be put back. Otherwise gives cudaSuccess.
static inline cudaError_t cukit_detail_set_error_aside(void) {
  const cudaError_t error = cudaPeekAtLastError();
  const bool can_put_back = error == cudaErrorInvalidValue || error == cudaErrorMemoryAllocation ||
                            error == cudaErrorInvalidDevice;
  return can_put_back ? cudaGetLastError() : cudaSuccess;
}

// Makes what cukit_detail_set_error_aside gave the pending error again.
static inline void cukit_detail_put_error_back(cudaError_t error) {
  const size_t more_than_any_device_has = (size_t)1 << 44;
  void *never_set = NULL;
  if (error == cudaErrorInvalidValue) (void)cudaDriverGetVersion(NULL);
  if (error == cudaErrorMemoryAllocation) (void)cudaMalloc(&never_set, more_than_any_device_has);
  if (error == cudaErrorInvalidDevice) (void)cudaSetDevice(-1);
}

// Whether a launch, a copy or a fill can be refused with this error.
static inline bool cukit_detail_work_can_fail_with(cudaError_t error) {
  static const cudaError_t refusals[] = {cudaErrorInvalidConfiguration,
                                         cudaErrorInvalidPitchValue,
                                         cudaErrorInvalidSymbol,
                                         cudaErrorInvalidMemcpyDirection,
                                         cudaErrorMissingConfiguration,
                                         cudaErrorInvalidDeviceFunction,
                                         cudaErrorInvalidKernelImage,
                                         cudaErrorNoKernelImageForDevice,
                                         cudaErrorInvalidPtx,
                                         cudaErrorJitCompilerNotFound,
                                         cudaErrorUnsupportedPtxVersion,
                                         cudaErrorJitCompilationDisabled,
                                         cudaErrorSharedObjectInitFailed,
                                         cudaErrorInvalidResourceHandle,
                                         cudaErrorSymbolNotFound,
                                         cudaErrorLaunchOutOfResources,
                                         cudaErrorContextIsDestroyed,
                                         cudaErrorCooperativeLaunchTooLarge,
                                         cudaErrorNotPermitted,
                                         cudaErrorNotSupported,
                                         cudaErrorInvalidClusterSize};
  for (size_t i = 0; i < sizeof refusals / sizeof *refusals; ++i) {
    if (refusals[i] == error) return true;
  }
  return false;
}

#endif  // CUKIT_DETAIL_PENDING_ERROR_H
