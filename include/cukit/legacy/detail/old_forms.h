// How the old form of a function is offered beside the new one of the same name.
//
// In C++, the runtime's old forms are overloads. C has none, so there a macro counts the arguments
// of a call, and sends an old form to cukit_legacy_<name>. The driver's use such macros in C++ too,
// because programs and CCCL apply decltype to its functions, which an overload would break. The
// macros are function-like, so a function's address is still that of the new form.

#ifndef CUKIT_LEGACY_DETAIL_OLD_FORMS_H
#define CUKIT_LEGACY_DETAIL_OLD_FORMS_H

#include <cuda_runtime_api.h>

#include "hidden.h"

// These begin the definition of a function:
//   CUKIT_DETAIL_SHIM      an old form of a function that the toolkit still has;
//   CUKIT_DETAIL_OLD_NAME  a function whose name is gone, and which a program may define itself;
//   CUKIT_DETAIL_SHARED    a helper that does not depend on the file.
#ifdef __cplusplus

// A template loses to a program's own function of the same signature, and does not clash with it.
// It is static because its body depends on each file's choice of default stream.
#define CUKIT_DETAIL_SHIM \
  template <class = void> \
  static inline
#define CUKIT_DETAIL_OLD_NAME CUKIT_DETAIL_SHIM
#define CUKIT_DETAIL_SHARED CUKIT_DETAIL_PER_LIBRARY inline
#define CUKIT_DETAIL_OVERLOAD(name) name

// Templates need this where a program includes a header inside extern "C".
#define CUKIT_DETAIL_BEGIN_SHIMS extern "C++" {
#define CUKIT_DETAIL_END_SHIMS }

#else

#define CUKIT_DETAIL_SHIM static __inline__
// GNU C lets a later definition replace one of this kind.
#define CUKIT_DETAIL_OLD_NAME extern __inline__ __attribute__((__gnu_inline__, __always_inline__))
#define CUKIT_DETAIL_SHARED static __inline__
#define CUKIT_DETAIL_OVERLOAD(name) cukit_legacy_##name
#define CUKIT_DETAIL_BEGIN_SHIMS
#define CUKIT_DETAIL_END_SHIMS

#endif

// The oldest CUDART_VERSION for which the runtime's and the driver's old forms are offered. With
// CUDA 12, a C file is spared the time that cuda.h takes to compile. C++ before C++11 gets none.
#ifndef __cplusplus
#define CUKIT_DETAIL_RUNTIME_SINCE(version) (CUDART_VERSION >= (version))
#define CUKIT_DETAIL_DRIVER_SINCE(version) (CUDART_VERSION >= (version) && CUDART_VERSION >= 13000)
#else
#define CUKIT_DETAIL_RUNTIME_SINCE(version) (CUDART_VERSION >= (version) && __cplusplus >= 201103L)
#define CUKIT_DETAIL_DRIVER_SINCE(version) CUKIT_DETAIL_RUNTIME_SINCE(version)
#endif

// CUKIT_DETAIL_IF_4(yes, no, arguments...) is `yes` if there are four arguments, and otherwise
// `no`.
#define CUKIT_DETAIL_13TH(a, b, c, d, e, f, g, h, i, j, k, l, thirteenth, ...) thirteenth
#define CUKIT_DETAIL_IF_3(yes, no, ...) \
  CUKIT_DETAIL_13TH(__VA_ARGS__, no, no, no, no, no, no, no, no, no, yes, no, no, ~)
#define CUKIT_DETAIL_IF_4(yes, no, ...) \
  CUKIT_DETAIL_13TH(__VA_ARGS__, no, no, no, no, no, no, no, no, yes, no, no, no, ~)
#define CUKIT_DETAIL_IF_5(yes, no, ...) \
  CUKIT_DETAIL_13TH(__VA_ARGS__, no, no, no, no, no, no, no, yes, no, no, no, no, ~)
#define CUKIT_DETAIL_IF_6(yes, no, ...) \
  CUKIT_DETAIL_13TH(__VA_ARGS__, no, no, no, no, no, no, yes, no, no, no, no, no, ~)

// Calls cukit_legacy_<old> if there are `count` arguments, and otherwise `current`.
#define CUKIT_DETAIL_BY_COUNT(count, old, current, ...) \
  CUKIT_DETAIL_IF_##count(cukit_legacy_##old, current, __VA_ARGS__)(__VA_ARGS__)

// The query of a stream's capture has two old forms: three arguments in CUDA 11, and six in
// CUDA 12.
#define CUKIT_DETAIL_CAPTURE_INFO(old, current, ...)                                       \
  CUKIT_DETAIL_IF_3(cukit_legacy_##old, CUKIT_DETAIL_IF_6(old##_v2, current, __VA_ARGS__), \
                    __VA_ARGS__)(__VA_ARGS__)

#define CUKIT_DETAIL_AS_GIVEN(...) __VA_ARGS__

#endif  // CUKIT_LEGACY_DETAIL_OLD_FORMS_H
