// A file that is compiled with CUKIT_NO_LEGACY.

#include "other_files.h"

__device__ char *foreign_pointer;
__device__ char foreign_array[8];

char *&unlisted_pointer() { return foreign_pointer; }
char (&unlisted_array())[8] { return foreign_array; }
int major_without_cukit(const cudaDeviceProp &device) { return device.major; }
