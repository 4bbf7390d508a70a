// The toolkit's own header, followed by what CUDA has removed from cuSOLVER.

#pragma GCC system_header  // Keeps -pedantic from warning of #include_next.

#include "../legacy/detail/property_struct.h"

#include_next <cusolverDn.h>

#include "../legacy/cusolver/dense.h"
