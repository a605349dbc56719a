# Builds a bitcode library with rocm-bitcode-maven-plugin, from a project that stays on CMake. Copy this file into it.
#
#   rocm_bitcode_build(<artifactId>
#     [POM <file>]                  default: pom.xml in the current source folder
#     [GPU_TARGETS <target>...]     default: GPU_TARGETS, AMDGPU_TARGETS or CMAKE_HIP_ARCHITECTURES
#     [ROCM_PATH <folder>]          default: ROCM_PATH, or the ROCm of CMake's HIP compiler
#     [OPTIONS <variable>...]       CMake variables that the POM uses as Maven properties of the same names. Those
#                                   that a configured header's template uses are passed without being named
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

# Adds the items of a list to `maven`. That is a command in CMake's language, in which a ; or $< stays what it is.
function(_rocm_bitcode_words)
  foreach(word IN LISTS ARGN)
    string(APPEND maven " [====[${word}]====]")
  endforeach()
  set(maven "${maven}" PARENT_SCOPE)
endfunction()

# Adds -D<property> to `maven`, from the first of some variables that has a value.
macro(_rocm_bitcode_pass property)
  foreach(_variable IN ITEMS ${ARGN})
    if(NOT "${${_variable}}" STREQUAL "")
      string(APPEND maven " [====[-D${property}=${${_variable}}]====]")
      break()
    endif()
  endforeach()
endmacro()

# Writes the script that runs Maven, and runs the goal that says what there will be, which takes no compile. It does that
# again if the templates turn out to use more of the project's variables.
function(_rocm_bitcode_plan)
  set(passed "")
  set(options ${arg_OPTIONS})
  while(TRUE)
    foreach(option IN LISTS options)
      string(APPEND maven " [====[-D${option}=${${option}}]====]")
    endforeach()
    list(APPEND passed ${options})
    file(WRITE "${folder}/maven.cmake" "execute_process(COMMAND ${maven} rocm-bitcode:\${goal} COMMAND_ERROR_IS_FATAL ANY)\n")
    execute_process(COMMAND "${CMAKE_COMMAND}" -Dgoal=cmake-package -P "${folder}/maven.cmake"
                    RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(NOT status EQUAL 0)
      message(NOTICE "${log}")
      message(FATAL_ERROR "Maven cannot plan ${package}. Its log is above.")
    endif()
    include("${folder}/output/obj/.cmake/templates.cmake" OPTIONAL)
    set(options "")
    foreach(variable IN LISTS template_variables)
      if(DEFINED ${variable} AND NOT variable IN_LIST passed)
        list(APPEND options "${variable}")
      endif()
    endforeach()
    if(options STREQUAL "")
      break()
    endif()
  endwhile()
  string(REGEX MATCHALL "\\[WARNING\\][^\n]*" warnings "${log}")
  foreach(warning IN LISTS warnings)
    message(NOTICE "${warning}")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${pom}" ${templates})
endfunction()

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
  set(maven "")
  _rocm_bitcode_words("${ROCM_BITCODE_MAVEN}" -B -ntp -f "${pom}" "-Drocm.outputDirectory=${folder}/output" "-Drocm.prefix=${stage}")
  _rocm_bitcode_pass(rocm.gpuTargets arg_GPU_TARGETS GPU_TARGETS AMDGPU_TARGETS CMAKE_HIP_ARCHITECTURES)
  _rocm_bitcode_pass(rocm.path arg_ROCM_PATH ROCM_PATH CMAKE_HIP_COMPILER_ROCM_ROOT)
  string(TOLOWER "${CMAKE_BUILD_TYPE}" build_type)
  if(build_type MATCHES "^(release|relwithdebinfo|debug)$")
    _rocm_bitcode_words("-Drocm.buildType=${CMAKE_BUILD_TYPE}")
  elseif(build_type STREQUAL "minsizerel")
    _rocm_bitcode_words(-Drocm.optimization=s)
  endif()
  foreach(option IN LISTS arg_OPTIONS)
    if(NOT DEFINED ${option})
      message(FATAL_ERROR "${option}, one of the OPTIONS of ${package}, is not set. Set it before rocm_bitcode_build.")
    endif()
  endforeach()
  _rocm_bitcode_words(${ROCM_BITCODE_MAVEN_ARGUMENTS} ${arg_MAVEN_ARGUMENTS})
  _rocm_bitcode_plan()

  string(REGEX REPLACE "[][*?]" "[\\0]" stage_pattern "${stage}")
  file(GLOB_RECURSE config "${stage_pattern}/${package}Config.cmake")
  if(NOT config)
    message(FATAL_ERROR "${pom} has written no package named ${package} in ${stage}. Give rocm_bitcode_build the "
                        "POM's artifactId, and leave <prefix> out of the POM.")
  endif()
  include("${config}")
  file(MAKE_DIRECTORY "${${package}_INCLUDE_DIR}")

  set(files ${${package}_HEADER_FILES})
  set(targets ${package}::headers ${package}::host_libraries)
  foreach(library IN LISTS ${package}_LIBRARY_NAMES)
    list(APPEND files ${${library}_BITCODE_FILES} ${${library}_BITCODE_ARCHIVE} ${${library}_HOST_LIBRARY})
    list(APPEND targets ${package}::${library}_bitcode ${package}::${library})
  endforeach()
  # Maven knows what is out of date, so it always runs. It leaves a file alone that has not changed.
  add_custom_target(${package}_build ALL COMMAND "${CMAKE_COMMAND}" -Dgoal=stage -P "${folder}/maven.cmake"
                    BYPRODUCTS ${files} USES_TERMINAL VERBATIM)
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
