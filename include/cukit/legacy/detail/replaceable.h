// Defines functions so that a program which has its own, of the same name, still builds and keeps
// its own. For C and C++.

#ifndef CUKIT_LEGACY_DETAIL_REPLACEABLE_H
#define CUKIT_LEGACY_DETAIL_REPLACEABLE_H

#include "hidden.h"

// CUKIT_DETAIL_REPLACEABLE begins the definition of a restored function, and CUKIT_DETAIL_HELPER
// that of a function which only those call.
#if defined(__cplusplus) && __cplusplus >= 201103L

// A template never clashes with a plain function, and overload resolution prefers the plain one.
#define CUKIT_DETAIL_REPLACEABLE       \
  extern "C++" template <class = void> \
  CUKIT_DETAIL_PER_LIBRARY inline
#define CUKIT_DETAIL_HELPER CUKIT_DETAIL_PER_LIBRARY inline

#else

// GNU C lets a later definition replace an `extern inline` one. Such a function is only ever
// inlined, and may not call a static one.
#define CUKIT_DETAIL_REPLACEABLE \
  extern __inline__ __attribute__((__gnu_inline__, __always_inline__))
#define CUKIT_DETAIL_HELPER CUKIT_DETAIL_REPLACEABLE

#endif

// Removes the parentheses that keep a list together as one macro argument.
#define CUKIT_DETAIL_SPREAD(...) __VA_ARGS__

#endif  // CUKIT_LEGACY_DETAIL_REPLACEABLE_H
