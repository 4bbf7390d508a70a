cukit_test_header(cukit/assert.cuh cpp cu)
cukit_test_header(cukit/bounds_guard.cuh cu)
cukit_test_header(cukit/checked.cuh cpp)
cukit_test_header(Intrepid2_DeviceAssert.hpp cpp cu)

cukit_test(assert_host host.cpp host_ndebug.cpp checked_host.cpp)
cukit_test(assert_unused unused.cu)
cukit_test(expect_devices devices.cu DRIVER_DOUBLE LIBRARIES driver_double)
cukit_test(assert_fatal fatal.cu GPU)
cukit_test(assert_text text.cu GPU)

cukit_test(checked checked.cu GPU)
cukit_test(expect expect.cu second_file.cu GPU)

# The same files with relocatable device code, and in C++11, for which the header has its own code.
foreach(variant rdc cpp11)
  add_executable(expect.${variant} expect.cu second_file.cu)
  target_link_libraries(expect.${variant} PRIVATE test_harness cukit::cukit)
  cukit_add_gpu_test(expect.${variant})
endforeach()
set_target_properties(expect.rdc PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
set_target_properties(expect.cpp11 PROPERTIES CUDA_STANDARD 11)

add_library(expect_plugin_code OBJECT second_file.cu)
set_target_properties(expect_plugin_code PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_library(expect_plugin MODULE $<TARGET_OBJECTS:expect_plugin_code>)
target_link_libraries(expect_plugin PRIVATE cukit::shared CUDA::cudart_static)
cukit_test(expect_lifetime lifetime.cu GPU)
target_compile_definitions(expect_lifetime PRIVATE "PLUGIN=\"$<TARGET_FILE:expect_plugin>\"")
add_dependencies(expect_lifetime.static expect_plugin)
add_dependencies(expect_lifetime.shared expect_plugin)
# A program that links cukit statically must export it, or a plug-in would use a second copy.
set_target_properties(expect_lifetime.static PROPERTIES ENABLE_EXPORTS ON)

add_executable(expect_reloaded reloaded.c)
target_link_libraries(expect_reloaded PRIVATE test_harness)
foreach(build FIRST SECOND)
  add_library(expect_plugin_${build} MODULE $<TARGET_OBJECTS:expect_plugin_code>)
  target_link_libraries(expect_plugin_${build} PRIVATE cukit::cukit CUDA::cudart_static)
  target_compile_definitions(expect_reloaded PRIVATE
    "${build}_PLUGIN=\"$<TARGET_FILE:expect_plugin_${build}>\"")
  add_dependencies(expect_reloaded expect_plugin_${build})
endforeach()
add_test(NAME expect_reloaded.registers COMMAND expect_reloaded each_tells_its_library_of_its_kernels)
cukit_add_gpu_test(expect_reloaded)

# NVRTC loads a second library with dlopen, which searches the program's RPATH but not its RUNPATH.
set(nvrtc CUDA::nvrtc -Wl,--disable-new-dtags)
add_executable(assert_nvrtc nvrtc.cpp)
target_link_libraries(assert_nvrtc PRIVATE test_harness cukit::shared ${nvrtc})
add_test(NAME assert_nvrtc COMMAND assert_nvrtc)
cukit_driver_test(expect_driver_api driver_api.cu ${nvrtc})
list(GET cukit_include_dirs 0 headers)
set_property(TARGET assert_nvrtc expect_driver_api APPEND
  PROPERTY COMPILE_DEFINITIONS "CUKIT_HEADERS=\"${headers}\"")
foreach(module "MODULE;17" "MODULE_IN_CPP11;11")
  list(POP_FRONT module macro standard)
  add_library(expect_${macro} OBJECT module.cu)
  set_target_properties(expect_${macro} PROPERTIES
    CUDA_PTX_COMPILATION ON CUDA_ARCHITECTURES 75-virtual CUDA_STANDARD ${standard})
  target_compile_definitions(expect_driver_api PRIVATE "${macro}=\"$<TARGET_OBJECTS:expect_${macro}>\"")
  # CMake may drop an object library's dependencies when only a program is built.
  foreach(target expect_driver_api expect_driver_api.static expect_driver_api.shared)
    if(TARGET ${target})
      add_dependencies(${target} expect_${macro})
    endif()
  endforeach()
endforeach()

foreach(order FIRST LAST)
  foreach(language c cpp)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/loads_${order}.${language}")
    file(CONFIGURE OUTPUT "${source}"
      CONTENT "#define CUDA_H_${order}\n#include \"${CMAKE_CURRENT_SOURCE_DIR}/loads.c\"\n")
    list(APPEND loads "${source}")
  endforeach()
endforeach()
cukit_test(expect_module_loads ${loads} NO_DRIVER)

include(ByClang.cmake)

find_program(COMPUTE_SANITIZER compute-sanitizer HINTS "${CUDAToolkit_BIN_DIR}")
foreach(test expect checked)
  if(NOT COMPUTE_SANITIZER)
    cukit_skipped_test(${test}.sanitized "compute-sanitizer was not found")
    continue()
  endif()
  # Unsupervised, so that the kernels run in the process that the tool started.
  add_test(NAME ${test}.sanitized COMMAND "${COMPUTE_SANITIZER}" --error-exitcode 1
    $<TARGET_FILE:${test}.static> --gpu --unsupervised)
  set_tests_properties(${test}.sanitized PROPERTIES
    LABELS gpu SKIP_REGULAR_EXPRESSION "there is no GPU|Unable to find injection library")
endforeach()
