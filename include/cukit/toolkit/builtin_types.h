/* The toolkit's own header, after a cudaDeviceProp with the fields that CUDA 13 removed. */

#ifndef __CUDACC_RTC__
#pragma GCC system_header /* Allows #include_next, and in C89 the comments that follow. */
#endif

#include "../legacy/detail/property_struct.h"

#include_next <builtin_types.h>
