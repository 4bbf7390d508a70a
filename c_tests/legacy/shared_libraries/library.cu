// Several libraries are built from this file, and program.cu includes it, so all have these names.

#include "library.h"

texture<float, 1> image;
surface<void, 1> canvas;
static __constant__ float offset;

static __global__ void read_all(float x, float *out) {
  out[0] = tex1D(image, x);
  out[1] = surf1Dread<float>(canvas, 0);
  out[2] = offset;
}

static const textureReference *find(const char *name) {
  const textureReference *found = nullptr;
  cudaGetTextureReference(&found, name);
  return found;
}

static cudaError_t bind(cudaArray_t array, float value) {
  const char *name = "offset";
  cudaBindTextureToArray(image, array);
  cudaBindSurfaceToArray(canvas, array);
  cudaMemcpyToSymbol(name, &value, sizeof value);
  return cudaGetLastError();
}

static cudaError_t read(float x, float *out) {
  read_all<<<1, 1>>>(x, out);
  return cudaGetLastError();
}

#ifdef IN_PROGRAM
static Library own() { return {&image, &canvas, find, bind, read}; }
#else
texture<float, 1> only_in_libraries;

extern "C" __attribute__((visibility("default"))) void describe(Library *library) {
  *library = {&image, &canvas, find, bind, read};
}
#endif
