// What the other files of this test offer by_name.cu.

#ifndef CUKIT_TESTS_LEGACY_SYMBOLS_OTHER_FILES_H
#define CUKIT_TESTS_LEGACY_SYMBOLS_OTHER_FILES_H

#include <cuda_runtime_api.h>

cudaError_t size_from_host_file(size_t *size, const char *name);

cudaError_t size_from_silent_file(size_t *size, const char *name);
int clock_rate_in_silent_file();

// Host copies of device variables that cukit has no list of.
char *&unlisted_pointer();
char (&unlisted_array())[8];
int major_without_cukit(const cudaDeviceProp &device);

#endif  // CUKIT_TESTS_LEGACY_SYMBOLS_OTHER_FILES_H
