# Device variables named by a string, across the files of one program.
cukit_test(legacy_symbols by_name.cu host_file.cpp silent_families.cu without_cukit.cu GPU)

# As `cukit build` first compiles a file.
set(folder /cukit/legacy/detail/silent_families)
set_source_files_properties(silent_families.cu PROPERTIES
  INCLUDE_DIRECTORIES "$<JOIN:${cukit_include_dirs},${folder};>${folder}")
set_source_files_properties(without_cukit.cu PROPERTIES COMPILE_DEFINITIONS CUKIT_NO_LEGACY)

# This case needs no GPU.
add_test(NAME legacy_properties_in_cuda COMMAND legacy_symbols.static
         asking_for_properties_reaches_the_runtime)
