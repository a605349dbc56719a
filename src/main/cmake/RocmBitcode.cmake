# Builds a bitcode library with rocm-bitcode-maven-plugin, from a project that stays on CMake. Copy this file into it.
#
#   rocm_bitcode_build(<artifactId>
#     [POM <file>]                  default: pom.xml in the current source folder
#     [GPU_TARGETS <target>...]     default: GPU_TARGETS, AMDGPU_TARGETS or CMAKE_HIP_ARCHITECTURES
#     [ROCM_PATH <folder>]          default: ROCM_PATH, or the ROCm of CMake's HIP compiler
#     [OPTIONS <variable>...]       CMake variables that become Maven properties of the same names
#     [MAVEN_ARGUMENTS <word>...]   these follow the cache variable ROCM_BITCODE_MAVEN_ARGUMENTS
#     [INSTALL])                    installs the libraries, their headers and their CMake package
#
# It gives the targets and variables of the library's CMake package, such as <artifactId>::<name>_bitcode, and:
#
#   <artifactId>_build       the target that runs Maven. The package's targets depend on it
#   <artifactId>_STAGE_DIR   the install tree, in the build folder

include_guard(GLOBAL)
cmake_policy(VERSION 3.21)

set(ROCM_BITCODE_MAVEN_ARGUMENTS "" CACHE STRING "More arguments for each Maven that builds bitcode")

# Adds -D<property> to `maven`, from the first of some variables that has a value.
macro(_rocm_bitcode_pass property)
  foreach(_variable IN ITEMS ${ARGN})
    if(NOT "${${_variable}}" STREQUAL "")
      string(REPLACE ";" "," _value "${${_variable}}")
      list(APPEND maven "-D${property}=${_value}")
      break()
    endif()
  endforeach()
endmacro()

function(rocm_bitcode_build package)
  cmake_parse_arguments(PARSE_ARGV 1 arg "INSTALL" "POM;ROCM_PATH" "GPU_TARGETS;OPTIONS;MAVEN_ARGUMENTS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "rocm_bitcode_build does not take ${arg_UNPARSED_ARGUMENTS}. See the top of RocmBitcode.cmake.")
  endif()
  find_program(ROCM_BITCODE_MAVEN NAMES mvn mvn.cmd)
  if(NOT ROCM_BITCODE_MAVEN)
    message(FATAL_ERROR "${package} is built with Maven. Put mvn on PATH, or set ROCM_BITCODE_MAVEN to it.")
  endif()
  if(NOT arg_POM)
    set(arg_POM pom.xml)
  endif()
  get_filename_component(pom "${arg_POM}" ABSOLUTE)
  if(NOT EXISTS "${pom}")
    message(FATAL_ERROR "There is no ${pom}. Write it, or give rocm_bitcode_build another POM.")
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${package}-bitcode")
  set(stage "${folder}/stage")
  set(maven "${ROCM_BITCODE_MAVEN}" -B -ntp -f "${pom}" "-Drocm.outputDirectory=${folder}/output" "-Drocm.prefix=${stage}")
  _rocm_bitcode_pass(rocm.gpuTargets arg_GPU_TARGETS GPU_TARGETS AMDGPU_TARGETS CMAKE_HIP_ARCHITECTURES)
  _rocm_bitcode_pass(rocm.path arg_ROCM_PATH ROCM_PATH CMAKE_HIP_COMPILER_ROCM_ROOT)
  string(TOLOWER "${CMAKE_BUILD_TYPE}" build_type)
  if(build_type MATCHES "^(release|relwithdebinfo|debug)$")
    list(APPEND maven "-Drocm.buildType=${CMAKE_BUILD_TYPE}")
  elseif(build_type STREQUAL "minsizerel")
    list(APPEND maven -Drocm.optimization=s)
  endif()
  foreach(option IN LISTS arg_OPTIONS)
    if(NOT DEFINED ${option})
      message(FATAL_ERROR "${option}, one of the OPTIONS of ${package}, is not set. Set it before rocm_bitcode_build.")
    endif()
    string(REPLACE ";" "," value "${${option}}")
    list(APPEND maven "-D${option}=${value}")
  endforeach()
  list(APPEND maven ${ROCM_BITCODE_MAVEN_ARGUMENTS} ${arg_MAVEN_ARGUMENTS})

  # The package says what there will be, and takes no compile to write.
  execute_process(COMMAND ${maven} rocm-bitcode:cmake-package RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(NOT status EQUAL 0)
    message(NOTICE "${log}")
    message(FATAL_ERROR "Maven cannot plan ${package}. Its log is above.")
  endif()
  string(REGEX MATCHALL "\\[WARNING\\][^\n]*" warnings "${log}")
  foreach(warning IN LISTS warnings)
    message(NOTICE "${warning}")
  endforeach()
  string(REGEX REPLACE "[][*?]" "[\\0]" stage_pattern "${stage}")
  file(GLOB_RECURSE config "${stage_pattern}/${package}Config.cmake")
  if(NOT config)
    message(FATAL_ERROR "${pom} has written no package named ${package} in ${stage}. Give rocm_bitcode_build the "
                        "POM's artifactId, and leave <prefix> out of the POM.")
  endif()
  include("${config}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${pom}")
  file(MAKE_DIRECTORY "${${package}_INCLUDE_DIR}")

  set(files ${${package}_HEADER_FILES})
  set(targets ${package}::headers ${package}::host_libraries)
  foreach(library IN LISTS ${package}_LIBRARY_NAMES)
    list(APPEND files ${${library}_BITCODE_FILES} ${${library}_BITCODE_ARCHIVE} ${${library}_HOST_LIBRARY})
    list(APPEND targets ${package}::${library}_bitcode ${package}::${library})
  endforeach()
  # Maven knows what is out of date, so it always runs. It leaves a file alone that has not changed.
  add_custom_target(${package}_build ALL COMMAND ${maven} rocm-bitcode:stage BYPRODUCTS ${files} USES_TERMINAL VERBATIM)
  foreach(target IN LISTS targets)
    if(TARGET ${target})
      set_target_properties(${target} PROPERTIES IMPORTED_GLOBAL TRUE)
      add_dependencies(${target} ${package}_build)
    endif()
  endforeach()
  if(arg_INSTALL)
    install(DIRECTORY "${stage}/" DESTINATION . USE_SOURCE_PERMISSIONS COMPONENT ${package})
  endif()

  set(${package}_STAGE_DIR "${stage}")
  get_cmake_property(variables VARIABLES)
  foreach(owner IN LISTS package ${package}_LIBRARY_NAMES)
    foreach(variable IN LISTS variables)
      string(FIND "${variable}" "${owner}_" at)
      if(at EQUAL 0)
        set(${variable} "${${variable}}" PARENT_SCOPE)
      endif()
    endforeach()
  endforeach()
endfunction()
