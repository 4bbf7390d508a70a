# Gives a project that links cukit::compat or cukit::legacy the lockstep of `cukit build`.
# The installed package includes this file too.
#
# Only the compiled code shows which kernels need lockstep, so the command `cukit` becomes the
# launcher of the project's CUDA compiles and links. No usage requirement can set a launcher.

cmake_policy(PUSH)
cmake_policy(VERSION 3.3...3.31)

function(_cukit_list_targets folder result)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  get_directory_property(imported DIRECTORY "${folder}" IMPORTED_TARGETS)
  get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    _cukit_list_targets("${subfolder}" inner)
    list(APPEND targets ${inner})
  endforeach()
  list(APPEND targets ${imported})
  list(FILTER targets EXCLUDE REGEX "^(cukit_|cukit::|CUDA::|Threads::)")
  set(${result} "${targets}" PARENT_SCOPE)
endfunction()

# Puts a command before the one that a target has for a rule, or would get from its folder.
function(_cukit_prepend_to_rule target rule command)
  get_property(own TARGET ${target} PROPERTY ${rule})
  get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
  if(NOT own)
    get_property(own DIRECTORY "${folder}" PROPERTY ${rule})
  endif()
  set_property(TARGET ${target} PROPERTY ${rule} "${command} ${own}")
endfunction()

function(_cukit_add_launcher target launcher)
  get_property(own TARGET ${target} PROPERTY CUDA_COMPILER_LAUNCHER)
  # These compile in a server, where cukit would not see the code.
  if(own MATCHES "sccache|distcc|icecc")
    set(own "")
  endif()
  set_property(TARGET ${target} PROPERTY CUDA_COMPILER_LAUNCHER ${launcher} ${own})

  list(JOIN launcher "\" \"" quoted)
  _cukit_prepend_to_rule(${target} RULE_LAUNCH_LINK "\"${quoted}\"")
  # FindCUDA's cuda_add_executable and cuda_add_library call nvcc from custom commands.
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  if(sources MATCHES "_generated_[^;]*\\.o(;|$)")
    _cukit_prepend_to_rule(${target} RULE_LAUNCH_CUSTOM "\"${quoted}\"")
  endif()
endfunction()

function(_cukit_add_launchers command library)
  set(mode auto)
  if(DEFINED CUKIT_LOCKSTEP)
    string(TOLOWER "${CUKIT_LOCKSTEP}" mode)
  endif()
  if(NOT mode MATCHES "^(auto|on|off)$")
    message(FATAL_ERROR "CUKIT_LOCKSTEP must be auto, on or off, and is '${CUKIT_LOCKSTEP}'.")
  endif()
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(mode STREQUAL "off" OR NOT ("CUDA" IN_LIST languages OR COMMAND cuda_add_executable))
    return()
  endif()

  _cukit_list_targets("${CMAKE_SOURCE_DIR}" targets)
  set(links "")
  set(built "")
  foreach(target IN LISTS targets)
    if(NOT TARGET ${target})
      # A target that a subfolder has imported is not visible here, and so may link anything.
      list(APPEND links cukit::compat)
    else()
      get_property(private TARGET ${target} PROPERTY LINK_LIBRARIES)
      get_property(public TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND links ${private} ${public})
      get_property(type TARGET ${target} PROPERTY TYPE)
      get_property(is_imported TARGET ${target} PROPERTY IMPORTED)
      if(NOT is_imported AND NOT type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
        list(APPEND built ${target})
      endif()
    endif()
  endforeach()
  if(NOT links MATCHES "cukit::(compat|legacy)")
    return()
  endif()

  if(CMAKE_CROSSCOMPILING)
    execute_process(COMMAND "${command}" --version RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(NOT status EQUAL 0)
      message(WARNING "This cukit is for another machine, so it cannot give kernels lockstep. If any "
        "relies on that, run the build under this machine's `cukit build`. Then set CUKIT_LOCKSTEP=off.")
      return()
    endif()
  endif()
  foreach(target IN LISTS built)
    _cukit_add_launcher(${target} "${command};--cmake-launcher;${library};${mode}")
    # Where cukit is a part of the project.
    if(TARGET cukit_command)
      add_dependencies(${target} cukit_command cukit_intercept)
    endif()
  endforeach()
endfunction()

# cukit_keep_lockstep(<the command> <libcukit-intercept.so>)
#
# Adds the launchers at the end of the top CMakeLists.txt, when every target is known.
function(cukit_keep_lockstep command library)
  get_property(is_done GLOBAL PROPERTY _cukit_keeps_lockstep)
  set_property(GLOBAL PROPERTY _cukit_keeps_lockstep ON)
  if(is_done)
    return()
  elseif(CMAKE_VERSION VERSION_LESS 3.19)
    message(WARNING "Before CMake 3.19, only `cukit build` can give kernels lockstep.")
  else()
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
      CALL _cukit_add_launchers [[${command}]] [[${library}]])")
  endif()
endfunction()

cmake_policy(POP)
