// What each library built from library.cu offers.

#ifndef CUKIT_TESTS_LEGACY_SHARED_LIBRARIES_LIBRARY_H
#define CUKIT_TESTS_LEGACY_SHARED_LIBRARIES_LIBRARY_H

#include <cukit/legacy.h>

struct Library {
  const textureReference *image;
  const surfaceReference *canvas;
  const textureReference *(*find)(const char *name);
  // Binds both references to the array, and sets the variable `offset` by its name.
  cudaError_t (*bind)(cudaArray_t array, float offset);
  // Stores the texture at x, the surface's first element and the variable.
  cudaError_t (*read)(float x, float *out);
};

#endif  // CUKIT_TESTS_LEGACY_SHARED_LIBRARIES_LIBRARY_H
