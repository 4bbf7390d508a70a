// A file that nvcc does not compile.

#include <cukit/legacy.h>

#include "other_files.h"

cudaError_t size_from_host_file(size_t *size, const char *name) {
  return cudaGetSymbolSize(size, name);
}
