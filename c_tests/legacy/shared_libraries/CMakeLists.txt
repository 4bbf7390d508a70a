# References and variables of the same names, in a program and in several shared libraries.

add_library(legacy_library_code OBJECT library.cu)
set_target_properties(legacy_library_code PROPERTIES POSITION_INDEPENDENT_CODE ON)

set(libraries "")
set(paths "")
foreach(name first second shared_runtime first_rdc second_rdc plugin symbolic)
  set(library legacy_library_${name})
  add_library(${library} SHARED)
  if(name MATCHES rdc)
    # With -rdc=true a reference is exported, so the dynamic linker gives both one host variable.
    # nvcc also exports a function that it names after the source file, so each needs its own.
    file(CONFIGURE OUTPUT ${name}.cu CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/library.cu\"\n")
    target_sources(${library} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}.cu")
    set_target_properties(${library} PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
  else()
    target_link_libraries(${library} PRIVATE legacy_library_code)
  endif()
  list(APPEND libraries ${library})
  string(TOUPPER ${name} macro)
  list(APPEND paths "${macro}=\"$<TARGET_FILE:${library}>\"")
endforeach()
set_target_properties(legacy_library_shared_runtime PROPERTIES
  CUDA_RUNTIME_LIBRARY Shared BUILD_RPATH "${CUDAToolkit_LIBRARY_DIR}")
target_link_options(legacy_library_symbolic PRIVATE LINKER:-Bsymbolic)

cukit_test(legacy_in_libraries program.cu GPU
  LIBRARIES -Wl,--no-as-needed legacy_library_first legacy_library_second)
target_compile_definitions(legacy_in_libraries PRIVATE ${paths})
foreach(linkage static shared)
  add_dependencies(legacy_in_libraries.${linkage} ${libraries})
endforeach()

# These cases need no GPU.
add_test(NAME legacy_in_libraries_by_name COMMAND legacy_in_libraries.static
         a_name_means_the_callers_own_reference an_unloaded_library_leaves_the_list)
