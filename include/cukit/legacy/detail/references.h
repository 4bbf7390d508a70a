// What texture and surface references share: access to one through the driver.
//
// CUDA 12 removed references only from the runtime and the headers. nvcc still compiles a variable
// to a reference if its type has the right attribute, and the driver still binds one, because older
// binaries need that. These headers supply the missing part. So kernels compile to the same code as
// before, and each launch uses the bindings that were in place when it was made.

#ifndef CUKIT_LEGACY_DETAIL_REFERENCES_H
#define CUKIT_LEGACY_DETAIL_REFERENCES_H

#include "registrations.h"

extern "C++" {
namespace cukit {
namespace detail {

// Finds a reference by its address or, as CUDA 4 allowed, by its name.
template <class Reference>
CUKIT_DETAIL_PER_LIBRARY cudaError_t get_reference(const Reference **reference, const void *symbol,
                                                   cudaError_t unknown) {
  if (!reference || !symbol) return refuse(unknown, "reference", "an argument is NULL");
  Registration found = registration_at(symbol);
  if (!found.variable) {
    const char *name = static_cast<const char *>(symbol);
    bool is_ambiguous = false;
    found = find_registration(
        [name](const Registration &entry) { return __builtin_strcmp(entry.name, name) == 0; },
        &is_ambiguous);
    if (is_ambiguous) return refuse(unknown, name, "several files use this name; pass &variable");
  }
  if (found.size != sizeof(Reference)) {
    return refuse(unknown, "reference", "none of this kind has that name or address");
  }
  *reference = static_cast<const Reference *>(found.variable);
  return cudaSuccess;
}

// The driver's handle for a texture or surface in the current context, for the length of one call
// such as a bind. It keeps and prints only the first failure, so a caller can take several steps
// and then return status().
template <class Handle>
class CUKIT_DETAIL_PER_LIBRARY DeviceReference {
 public:
  using Finder = DriverFunction<Handle *, CUmodule, const char *> DriverFunctions::*;

  template <class Reference>
  DeviceReference(const Reference *reference, Finder find, cudaError_t unknown) {
    if (this_library().is_unloading) {  // A destructor may still unbind.
      status_ = cudaErrorCudartUnloading;
      return;
    }
    Registration registration = registration_at(reference);
    if (!registration.variable && reference && reference->cukit_detail_owner) {
      registration = reference->cukit_detail_owner(reference);
    }
    if (!registration.variable) {
      fail(unknown, "not a variable at namespace scope; a copy of one cannot be bound");
      return;
    }
    name_ = registration.name;
    CUmodule module = nullptr;
    status_ = registration.library->find_module(&module, *registration.anchor);
    if (!ok()) return;
    // The compiler drops a reference that no kernel uses. Binding it then has nothing to do.
    const cudaError_t found =
        (driver_functions().*find)(&handle_, module, registration.device_name);
    if (found == cudaErrorSymbolNotFound) {
      handle_ = nullptr;
    } else {
      check(found, "the driver cannot look it up");
    }
  }

  bool ok() const { return status_ == cudaSuccess; }
  bool needs_binding() const { return ok() && handle_; }
  Handle handle() const { return handle_; }
  cudaError_t status() const { return status_; }

  void fail(cudaError_t status, const char *cause) {
    if (ok()) status_ = refuse(status, name_, cause);
  }

  void check(cudaError_t status, const char *cause) {
    if (status != cudaSuccess) fail(status, cause);
  }

  // An array is read in its own format, so a descriptor that says otherwise cannot be honoured.
  void check_format(cudaArray_const_t array, const cudaChannelFormatDesc *format) {
    cudaChannelFormatDesc actual = {};
    if (ok()) check(cudaGetChannelDesc(&actual, array), "the array is not valid");
    if (!format || format->x != actual.x || format->y != actual.y || format->z != actual.z ||
        format->w != actual.w || format->f != actual.f) {
      fail(cudaErrorInvalidChannelDescriptor, "the channel descriptor is not that of the array");
    }
  }

 private:
  const char *name_ = "reference";
  Handle handle_ = nullptr;
  cudaError_t status_ = cudaSuccess;
};

CUKIT_DETAIL_PER_LIBRARY inline cudaChannelFormatDesc format_of(cudaArray_const_t array) {
  cudaChannelFormatDesc format = {};
  cudaGetChannelDesc(&format, array);  // The binding that follows reports a failure.
  return format;
}

#ifdef __CUDACC__
__device__ __forceinline__ unsigned long long same_handle(unsigned long long handle) {
  return handle;
}

// Returns a reference's handle, which the functions for texture and surface objects accept. Device
// code passes a reference to a function as that handle, but nvcc lets it neither be converted nor
// have its address taken. So it is passed to same_handle, cast to a function that takes a
// reference.
template <class Reference>
__device__ __forceinline__ unsigned long long handle_of(Reference reference) {
  return reinterpret_cast<unsigned long long (*)(Reference)>(same_handle)(reference);
}
#endif

}  // namespace detail
}  // namespace cukit
}  // extern "C++"

#endif  // CUKIT_LEGACY_DETAIL_REFERENCES_H
