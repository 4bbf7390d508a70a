// The program and each library use their own references and variables, and can bind another's.

#include <dlfcn.h>

#include "../support.cuh"

#define IN_PROGRAM
#include "library.cu"  // NOLINT(bugprone-suspicious-include): the program has the same names.

// The build gives the libraries' paths. The program links FIRST and SECOND.
#ifndef FIRST
#define FIRST ""
#define SECOND ""
#define SHARED_RUNTIME ""
#define FIRST_RDC ""
#define SECOND_RDC ""
#define PLUGIN ""
#define SYMBOLIC ""
#endif

static Library library_of(void *handle) {
  Library library = own();
  void *const describe = handle ? dlsym(handle, "describe") : nullptr;
  EXPECT(describe != nullptr);
  if (describe) reinterpret_cast<void (*)(Library *)>(describe)(&library);
  return library;
}

static Library load(const char *path) { return library_of(dlopen(path, RTLD_NOW | RTLD_GLOBAL)); }

static cudaArray_t array_from(float first) {
  return make_array(ramp(4, first), make_cudaExtent(4, 0, 0), cudaArraySurfaceLoadStore);
}

static std::vector<float> read_from(const Library &library, float x = 0.5f) {
  const DeviceVector<float> out(3);
  EXPECT_OK(library.read(x, out.data()));
  return out.read();
}

PROCESS_TEST(each_reads_what_it_bound) {
  const Library libraries[] = {own(),           load(FIRST),     load(SECOND), load(SHARED_RUNTIME),
                               load(FIRST_RDC), load(SECOND_RDC)};
  float value = 0;
  for (const Library &library : libraries) {
    value += 10;
    EXPECT_OK(library.bind(array_from(value), -value));
  }
  value = 0;
  for (const Library &library : libraries) {
    value += 10;
    EXPECT(read_from(library) == std::vector<float>{value, value, -value});
  }
}

PROCESS_TEST(the_program_binds_a_librarys_references) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  for (const char *path : {SECOND, SHARED_RUNTIME, PLUGIN}) {
    const Library library = load(path);
    cudaArray_t array = array_from(20);
    EXPECT_OK(cudaBindTextureToArray(library.image, array, &format));
    EXPECT_OK(cudaBindSurfaceToArray(library.canvas, array, &format));
    EXPECT(read_from(library, 1) == std::vector<float>{21, 20, 0});
    const_cast<textureReference *>(library.image)->filterMode = cudaFilterModeLinear;
    EXPECT(read_from(library, 1) == std::vector<float>{20.5f, 20, 0});
  }
}

// With -Bsymbolic, a library does not share the list of references.
PROCESS_TEST(a_library_with_a_list_of_its_own_can_be_bound) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const Library library = load(SYMBOLIC);
  cudaArray_t array = array_from(30);
  EXPECT_OK(cudaBindTextureToArray(library.image, array, &format));
  EXPECT_OK(cudaBindSurfaceToArray(library.canvas, array, &format));
  EXPECT(read_from(library) == std::vector<float>{30, 30, 0});
}

PROCESS_TEST(a_library_works_each_time_that_it_is_loaded) {
  for (const float value : {10.0f, 20.0f}) {
    void *const handle = dlopen(PLUGIN, RTLD_NOW);
    const Library library = library_of(handle);
    EXPECT_OK(library.bind(array_from(value), 1));
    EXPECT(read_from(library) == std::vector<float>{value, value, 1});
    if (handle) dlclose(handle);
    EXPECT_OK(own().bind(array_from(value), 2));
    EXPECT(read_from(own()) == std::vector<float>{value, value, 2});
  }
}

PROCESS_TEST(a_name_means_the_callers_own_reference) {
  for (const Library &library : {own(), load(FIRST), load(SECOND), load(PLUGIN)}) {
    EXPECT(library.find("image") == library.image);
  }
  const test_outcome outcome = test_capture([] { EXPECT(!find("only_in_libraries")); });
  EXPECT_CONTAINS(outcome.err, "several files use this name");
}

PROCESS_TEST(an_unloaded_library_leaves_the_list) {
  void *const handle = dlopen(PLUGIN, RTLD_NOW);
  const void *const address = library_of(handle).image;
  EXPECT(cukit::detail::registration_at(address).variable == address);
  if (handle) dlclose(handle);
  EXPECT(!dlopen(PLUGIN, RTLD_NOW | RTLD_NOLOAD));
  EXPECT(!cukit::detail::registration_at(address).variable);
  EXPECT(find("image") == &image);
}
