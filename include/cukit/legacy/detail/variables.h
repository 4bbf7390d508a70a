// A list of the device variables of one program or shared library, and the look-up of one by name.
// It is C++03 and needs no C++ library, since `cukit build` gives it to every file.

#ifndef CUKIT_LEGACY_DETAIL_VARIABLES_H
#define CUKIT_LEGACY_DETAIL_VARIABLES_H

#pragma GCC system_header  // Modern code gets this file too, under any warning flags.

#include <cuda_runtime_api.h>

#include "../../detail/pending_error.h"
#include "hidden.h"

// Inlined with a known name, a function would draw GCC's warnings about paths that it never takes.
#define CUKIT_DETAIL_OUT_OF_LINE CUKIT_DETAIL_PER_LIBRARY __attribute__((noinline)) inline

// Under a private name, so that stdio.h is not needed.
extern "C" int cukit_detail_print(int descriptor, const char *format, ...) __asm__("dprintf");

extern "C++" {

struct cukit_detail_variable {
  const void *symbol;  // The host's copy, by whose address the runtime knows the variable.
  size_t size;
  const char *name;
  const void *file;
  cukit_detail_variable *next;
};

CUKIT_DETAIL_PER_LIBRARY inline cukit_detail_variable **cukit_detail_variables() {
  static cukit_detail_variable *newest;
  return &newest;
}

CUKIT_DETAIL_PER_LIBRARY inline const cukit_detail_variable *cukit_detail_newest_variable() {
  return __atomic_load_n(cukit_detail_variables(), __ATOMIC_ACQUIRE);
}

// A different address in every source file.
static inline const void *cukit_detail_address_of_file() {
  static char file;
  return &file;
}

CUKIT_DETAIL_PER_LIBRARY inline bool cukit_detail_is_listed(const void *address) {
  const cukit_detail_variable *variable = cukit_detail_newest_variable();
  while (variable && variable->symbol != address) variable = variable->next;
  return variable != 0;
}

// Whether `address` may be a symbol. The list lacks those of files built without cukit, and managed
// ones, so the runtime is asked too. Its refusal must not show as the last error.
CUKIT_DETAIL_PER_LIBRARY inline bool cukit_detail_may_be_symbol(const void *address) {
  if (cukit_detail_is_listed(address)) return true;
  const cudaError_t set_aside = cukit_detail_set_error_aside();
  const bool was_clear = cudaPeekAtLastError() == cudaSuccess;
  size_t size = 0;
  const cudaError_t status = cudaGetSymbolSize(&size, address);
  if (status != cudaSuccess && was_clear) (void)cudaGetLastError();
  cukit_detail_put_error_back(set_aside);
  return status != cudaErrorInvalidSymbol;
}

CUKIT_DETAIL_PER_LIBRARY inline bool cukit_detail_is_host_memory(const void *address) {
  cudaPointerAttributes attributes;
  return address && cudaPointerGetAttributes(&attributes, address) == cudaSuccess &&
         attributes.type != cudaMemoryTypeDevice && attributes.type != cudaMemoryTypeManaged;
}

// Finds the variable of `file` that has this name, or else the only one. `room` is the size of the
// name's array.
CUKIT_DETAIL_PER_LIBRARY inline const cukit_detail_variable *cukit_detail_find_variable(
    const char *name, size_t room, const void *file, bool *is_ambiguous) {
  const cukit_detail_variable *found = 0;
  for (const cukit_detail_variable *variable = cukit_detail_newest_variable(); variable;
       variable = variable->next) {
    if (__builtin_strlen(variable->name) >= room) continue;
    if (__builtin_strcmp(variable->name, name) != 0) continue;
    if (variable->file == file) return variable;
    if (found && found->symbol != variable->symbol) *is_ambiguous = true;
    found = variable;
  }
  return *is_ambiguous ? 0 : found;
}

// Old programs often ignore the status with which the runtime is about to refuse their call.
CUKIT_DETAIL_PER_LIBRARY inline void cukit_detail_explain(const char *name, size_t room,
                                                          const char *cause) {
  const size_t longest = 200;
  const int length = static_cast<int>(room < longest ? room : longest);
  cukit_detail_print(2, "cukit: error: %.*s: %s\n", length, name, cause);
}

// Returns the symbol that `text` names, for a call that reaches up to its byte `end`. If it names
// none, returns `text`, for the runtime to take as a symbol or to refuse.
CUKIT_DETAIL_OUT_OF_LINE const void *cukit_detail_symbol_named(const char *text, size_t room,
                                                               const void *file, size_t end) {
  if (cukit_detail_is_listed(text) || !cukit_detail_is_host_memory(text)) return text;
  bool is_ambiguous = false;
  const cukit_detail_variable *found = cukit_detail_find_variable(text, room, file, &is_ambiguous);
  if (found) {
    if (end > found->size) cukit_detail_explain(text, room, "the copy runs past its end");
    return found->symbol;
  }
  if (is_ambiguous) {
    cukit_detail_explain(text, room, "several other files use this name; pass the variable itself");
  } else if (!cukit_detail_may_be_symbol(text)) {
    cukit_detail_explain(text, room,
                         "no global device variable of this program or library has that name; "
                         "pass the variable itself");
  }
  return text;
}

// The same for a pointer to text. The pointer may itself be a device variable, whose host copy can
// hold anything.
CUKIT_DETAIL_PER_LIBRARY inline const void *cukit_detail_symbol_at(const char *const *pointer,
                                                                   const void *file, size_t end) {
  if (cukit_detail_may_be_symbol(pointer)) return pointer;
  return cukit_detail_symbol_named(*pointer, ~static_cast<size_t>(0), file, end);
}

}  // extern "C++"

#if defined(__NVCC__) && defined(__CUDACC__)

#include <stdlib.h>

extern "C" {

CUKIT_DETAIL_PER_LIBRARY inline void cukit_detail_forget_variables() {
  cukit_detail_variable *variable = *cukit_detail_variables();
  __atomic_store_n(cukit_detail_variables(), 0, __ATOMIC_RELEASE);
  while (variable) {
    cukit_detail_variable *next = variable->next;
    free(variable);
    variable = next;
  }
}

// With -rdc=true, nvcc calls a static variable __nv_static_<length>_<that many characters>_<name>.
CUKIT_DETAIL_PER_LIBRARY inline const char *cukit_detail_source_name(const char *name) {
  const char prefix[] = "__nv_static_";
  if (__builtin_strlen(name) < sizeof prefix) return name;
  if (__builtin_strncmp(name, prefix, sizeof prefix - 1) != 0) return name;
  char *rest = 0;
  const size_t skipped = strtoul(name + sizeof prefix - 1, &rest, 10) + 2;
  return skipped < __builtin_strlen(rest) ? rest + skipped : name;
}

// It needs no lock, because the dynamic loader runs one library's initialisers at a time.
CUKIT_DETAIL_OUT_OF_LINE void cukit_detail_list_variable(const void *symbol, size_t size,
                                                         const char *name, const void *file) {
  cukit_detail_variable *added = static_cast<cukit_detail_variable *>(malloc(sizeof *added));
  if (!added) return;
  added->symbol = symbol;
  added->size = size;
  added->name = cukit_detail_source_name(name);
  added->file = file;
  added->next = *cukit_detail_variables();
  if (!added->next) atexit(cukit_detail_forget_variables);  // It runs at dlclose too.
  __atomic_store_n(cukit_detail_variables(), added, __ATOMIC_RELEASE);
}

void cukit_detail_register_variable(void **, char *, char *, const char *, int, size_t, int,
                                    int) __asm__("__cudaRegisterVar");

// The code that nvcc generates calls this at start-up for each device variable in the file. It
// stays static when that code declares it again.
static inline void __cudaRegisterVar(void **, char *, char *, const char *, int, size_t, int,
                                     int) __asm__("cukit_legacy_cudaRegisterVar");

static inline void __cudaRegisterVar(void **module, char *symbol, char *device_name,
                                     const char *name, int is_extern, size_t size, int is_constant,
                                     int is_global) {
  cukit_detail_register_variable(module, symbol, device_name, name, is_extern, size, is_constant,
                                 is_global);
  cukit_detail_list_variable(symbol, size, name, cukit_detail_address_of_file());
}

}  // extern "C"

#endif
#endif  // CUKIT_LEGACY_DETAIL_VARIABLES_H
