// The toolkit's own header, allowed to follow cublas.h as it was until CUDA 12. It now refuses to
// if it sees the include guard of cublas.h, so that guard is hidden from it.

#pragma GCC system_header  // Keeps -pedantic from warning of #include_next.

#include "../legacy/detail/property_struct.h"

#pragma push_macro("CUBLAS_H_")
#if !defined(CUKIT_NO_LEGACY) && !defined(CUKIT_NO_LEGACY_CUBLAS)
#undef CUBLAS_H_
#endif

#include_next <cublas_v2.h>

#pragma pop_macro("CUBLAS_H_")
