// struct textureReference, and how its fields reach the driver.

#ifndef CUKIT_LEGACY_DETAIL_TEXTURE_SETTINGS_H
#define CUKIT_LEGACY_DETAIL_TEXTURE_SETTINGS_H

#include "references.h"

extern "C++" {
namespace cukit {
namespace detail {

CUKIT_DETAIL_PER_LIBRARY inline void setting_changed(const void *setting);

// A field of a texture, such as filterMode. The old runtime read these fields at every launch, so
// programs change them after binding. cukit does not see launches, so the assignment itself passes
// the change to the driver.
//
// It is an aggregate, so that `textureReference t = {0}` compiles. From C++20 on, an aggregate may
// not declare the copy constructor that the warning asks for.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpragmas"  // Before GCC 9, the next one is unknown.
#pragma GCC diagnostic ignored "-Wdeprecated-copy"
template <class Element>
struct Setting {
  CUKIT_DETAIL_PER_LIBRARY Setting &operator=(Element value) {
    if (value != value_) {
      value_ = value;
      setting_changed(this);
    }
    return *this;
  }

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): assigning an equal value does nothing.
  CUKIT_DETAIL_PER_LIBRARY Setting &operator=(const Setting &other) { return *this = other.value_; }

  operator Element() const { return value_; }

  Element value_;
};

}  // namespace detail
}  // namespace cukit

struct textureReference {
  cukit::detail::Setting<int> normalized;
  cukit::detail::Setting<cudaTextureFilterMode> filterMode;
  cukit::detail::Setting<cudaTextureAddressMode> addressMode[3];
  cudaChannelFormatDesc channelDesc;
  cukit::detail::Setting<int> sRGB;
  cukit::detail::Setting<unsigned> maxAnisotropy;
  cukit::detail::Setting<cudaTextureFilterMode> mipmapFilterMode;
  cukit::detail::Setting<float> mipmapLevelBias;
  cukit::detail::Setting<float> minMipmapLevelClamp;
  cukit::detail::Setting<float> maxMipmapLevelClamp;
  cukit::detail::Setting<int> disableTrilinearOptimization;

  cukit::detail::FindRegistration cukit_detail_owner;
  cudaTextureReadMode cukit_detail_read_mode;
  bool cukit_detail_fetches_integers;
  // These two are accessed atomically, because a program may bind from one thread for each device.
  mutable unsigned long long cukit_detail_bound_devices;  // Bit n is set if bound on device n.
  mutable size_t cukit_detail_offset;
};
#pragma GCC diagnostic pop

namespace cukit {
namespace detail {

// A DeviceReference for a texture. It also passes the settings to the driver, and keeps track of
// the devices on which the texture is bound.
class CUKIT_DETAIL_PER_LIBRARY DeviceTexture : public DeviceReference<CUtexref> {
 public:
  explicit DeviceTexture(const textureReference *host)
      : DeviceReference(host, &DriverFunctions::find_texture, cudaErrorInvalidTexture),
        host_(host) {}

  void apply_settings() {
    if (!ok()) return;
    const textureReference &host = *host_;
    if (host.filterMode == cudaFilterModeLinear && host.cukit_detail_fetches_integers) {
      fail(cudaErrorInvalidFilterSetting,
           "integers cannot be filtered; use cudaReadModeNormalizedFloat or cudaFilterModePoint");
    }
    if (!needs_binding()) return;

    unsigned flags = 0;
    if (host.cukit_detail_read_mode == cudaReadModeElementType) flags |= CU_TRSF_READ_AS_INTEGER;
    if (host.normalized) flags |= CU_TRSF_NORMALIZED_COORDINATES;
    if (host.sRGB) flags |= CU_TRSF_SRGB;
    if (host.disableTrilinearOptimization) flags |= CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION;

    const DriverFunctions &driver = driver_functions();
    check(driver.set_flags(handle(), flags), "the driver refuses its flags");
    check(driver.set_filter(handle(), host.filterMode), "filterMode is not valid");
    for (int axis = 0; axis < 3; ++axis) {
      check(driver.set_address_mode(handle(), axis, host.addressMode[axis]),
            "addressMode is not valid");
    }
    check(driver.set_anisotropy(handle(), host.maxAnisotropy), "maxAnisotropy is not valid");
    check(driver.set_mipmap_filter(handle(), host.mipmapFilterMode),
          "mipmapFilterMode is not valid");
    check(driver.set_mipmap_bias(handle(), host.mipmapLevelBias), "mipmapLevelBias is not valid");
    check(driver.set_mipmap_clamp(handle(), host.minMipmapLevelClamp, host.maxMipmapLevelClamp),
          "the mipmap level clamps are not valid");
  }

  // The last step of every bind: applies the settings, records the binding, and returns the status.
  cudaError_t finish_binding(size_t offset) {
    apply_settings();
    if (ok()) {
      __atomic_store_n(&host_->cukit_detail_offset, offset, __ATOMIC_RELAXED);
      __atomic_fetch_or(&host_->cukit_detail_bound_devices, device_bit(), __ATOMIC_RELAXED);
    }
    return status();
  }

  cudaError_t unbind() {
    if (needs_binding()) {
      size_t offset = 0;
      check(driver_functions().set_address(&offset, handle(), 0, 0), "it cannot be unbound");
    }
    if (ok()) {
      __atomic_fetch_and(&host_->cukit_detail_bound_devices, ~device_bit(), __ATOMIC_RELAXED);
    }
    return status();
  }

  bool is_bound() const {
    return ok() &&
           (__atomic_load_n(&host_->cukit_detail_bound_devices, __ATOMIC_RELAXED) & device_bit());
  }

 private:
  static unsigned long long device_bit() {
    CUdevice device = 0;
    driver_functions().current_device(&device);
    return 1ULL << device;
  }

  const textureReference *host_;
};

// Applies the settings of the texture that owns this field on every device where it is bound.
CUKIT_DETAIL_PER_LIBRARY inline void setting_changed(const void *setting) {
  const auto *host = static_cast<const textureReference *>(registration_at(setting).variable);
  if (!host) return;
  unsigned long long bound = __atomic_load_n(&host->cukit_detail_bound_devices, __ATOMIC_RELAXED);
  for (CUdevice device = 0; bound != 0; ++device, bound >>= 1) {
    if ((bound & 1) == 0) continue;
    const ContextGuard context(device);
    if (context.ok()) DeviceTexture(host).apply_settings();
  }
}

}  // namespace detail
}  // namespace cukit
}  // extern "C++"

#endif  // CUKIT_LEGACY_DETAIL_TEXTURE_SETTINGS_H
