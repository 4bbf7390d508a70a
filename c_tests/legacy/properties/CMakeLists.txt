# Files with and without cukit share one cudaDeviceProp. The runtime is a mock, so no GPU is needed.
if(CUDAToolkit_VERSION VERSION_LESS 13)
  return()
endif()

cukit_test(legacy_properties layout.cpp layout.c late.c without_cukit.cpp)
list(GET CUDAToolkit_INCLUDE_DIRS 0 toolkit)
set_source_files_properties(late.c PROPERTIES
  COMPILE_DEFINITIONS "TOOLKIT_HEADER=\"${toolkit}/cuda_runtime_api.h\"")
