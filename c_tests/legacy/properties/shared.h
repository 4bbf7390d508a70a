// What the files of this test share. CUDA's header must have been included.

#ifndef CUKIT_TESTS_LEGACY_PROPERTIES_SHARED_H
#define CUKIT_TESTS_LEGACY_PROPERTIES_SHARED_H

struct Context {
  struct cudaDeviceProp device;
  int batch;
};

// The mock's device 0 works, and has this value for each attribute. Its device 1 refuses them all.
#define MOCK_VALUE(attribute) (1000 + (int)(attribute))

#ifdef __cplusplus
// Their mangled names must be the same in every file.
void fill_without_cukit(Context &context, const cudaDeviceProp &device);
struct OwnApi {
  int cudaGetDeviceProperties(int device) const;
};

extern "C" {
#endif

extern cudaError_t mock_last_error;
extern int mock_attribute_calls;

int clock_rate_in_c(const struct Context *context);
int batch_in_c(const struct Context *context);
cudaError_t query_in_c(struct cudaDeviceProp *device);
cudaError_t query_in_late_file(struct cudaDeviceProp *device);

#ifdef __cplusplus
}
#endif

#endif  // CUKIT_TESTS_LEGACY_PROPERTIES_SHARED_H
