# Builds a bitcode library with rocm-bitcode-maven-plugin, from a project that stays on CMake. Copy this file into it.
#
#   rocm_bitcode_build(<artifactId>
#     [POM <file>]                  default: pom.xml in the current source folder
#     [GPU_TARGETS <target>...]     default: CMAKE_HIP_ARCHITECTURES and the GPUs in CMAKE_HIP_FLAGS, else GPU_TARGETS,
#                                   else AMDGPU_TARGETS, else the POM's. The compiler is asked what "native" is
#     [ROCM_PATH <folder>]          a ROCm to build with, and its compiler. Default: CMake's compiler, with the variable
#                                   ROCM_PATH or the ROCm of that compiler
#     [OPTIONS <variable>...]       CMake variables that the POM uses as Maven properties of the same names. Those
#                                   that a configured header's template uses are passed without being named
#     [MAVEN_ARGUMENTS <word>...]   these follow the cache variable ROCM_BITCODE_MAVEN_ARGUMENTS
#     [INSTALL]                     installs the libraries, their headers and their CMake package
#     [NO_TESTS])                   gives ctest none of the library's tests
#
# It gives the targets and variables of the library's CMake package, such as <artifactId>::<name>_bitcode, and:
#
#   <artifactId>_build       the target that runs Maven. The package's targets depend on it
#   <artifactId>_STAGE_DIR   the install tree, in the build folder
#
# After enable_testing(), ctest has these tests, with the label <artifactId>:
#
#   <artifactId>:maven       runs the test goal, once for all the others. It fails only if that cannot be done
#   <artifactId>.<program>   each test program, such as ring.values.hip, on all GPU targets
#   <artifactId>:library     all other results: exports, kernels, budgets, consumers, the API and coverage

include_guard(GLOBAL)
cmake_policy(VERSION 3.21)

# Shows a result if it belongs to `program`. With no `program`, it shows those that belong to none of `test_programs`.
function(_rocm_bitcode_result suite name status text)
  set(owner "")
  foreach(candidate IN LISTS test_programs)
    string(FIND "${suite} ${name} " "programs ${candidate} " at)
    if(at EQUAL 0)
      set(owner "${candidate}")
    endif()
  endforeach()
  if(owner STREQUAL "${program}")
    string(STRIP "${status}: ${name}\n${text}" shown)
    message(NOTICE "${shown}")
    set(statuses ${statuses} ${status} PARENT_SCOPE)
  endif()
endfunction()

# ctest runs this file as a script: with `run` for Maven, and without it for a verdict.
if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  set(results "${folder}/output/obj/.cmake/results.cmake")
  if(run)
    file(REMOVE "${results}")
    set(goal test -Drocm.testFailureIgnore "-Drocm.testReportDirectory=${folder}/reports")
    include("${folder}/maven.cmake")
    return()
  endif()
  include("${folder}/output/obj/.cmake/templates.cmake")
  set(statuses "")
  include("${results}" OPTIONAL)
  if("FAILED" IN_LIST statuses)
    message(FATAL_ERROR "A test has failed.")
  elseif(NOT "PASSED" IN_LIST statuses)
    message(NOTICE "None of its tests has run.")
  endif()
  return()
endif()

set(ROCM_BITCODE_MAVEN_ARGUMENTS "" CACHE STRING "More arguments for each Maven that builds bitcode")

# Adds a word to `maven`. That is a command in CMake's language, in whose brackets a ; or $< stays what it is.
function(_rocm_bitcode_word word)
  set(fence "=")
  while("${word}]" MATCHES "]${fence}]")
    string(APPEND fence "=")
  endwhile()
  set(maven "${maven} [${fence}[${word}]${fence}]" PARENT_SCOPE)
endfunction()

# Sets `gpus` to the GPUs that the program is compiled for. It is empty if CMake names none.
function(_rocm_bitcode_gpus)
  # find_package(hip) fills GPU_TARGETS with this machine's GPUs, so that variable comes after CMake's own.
  string(REGEX MATCHALL "--offload-arch=[^ \"']+" flagged "${CMAKE_HIP_FLAGS}")
  list(TRANSFORM flagged REPLACE "^--offload-arch=" "")
  if(CMAKE_HIP_ARCHITECTURES)
    list(PREPEND flagged ${CMAKE_HIP_ARCHITECTURES})
  endif()
  set(gpus "")
  foreach(candidate IN ITEMS _arg_GPU_TARGETS flagged GPU_TARGETS AMDGPU_TARGETS)
    if(${candidate})
      string(REGEX MATCHALL "[^;, ]+" gpus "${${candidate}}")
      break()
    endif()
  endforeach()

  if("native" IN_LIST gpus)
    set(language CXX)
    if(CMAKE_HIP_COMPILER)
      set(language HIP)
    endif()
    separate_arguments(flags NATIVE_COMMAND "${CMAKE_${language}_FLAGS}")
    execute_process(COMMAND "${CMAKE_${language}_COMPILER}" ${flags} "-###" -x hip --offload-arch=native -nogpuinc -nogpulib
                            --cuda-device-only -S - OUTPUT_QUIET ERROR_VARIABLE commands RESULT_VARIABLE status)
    string(REGEX MATCHALL "\"-target-cpu\" \"gfx[^\"]+" local "${commands}")
    if(NOT status EQUAL 0 OR NOT local)
      message(FATAL_ERROR "${package} is to be built for the GPU target \"native\", and CMake's ${language} compiler "
                          "finds no GPU on this machine. Name the GPUs, such as gfx942, in place of \"native\".")
    endif()
    list(TRANSFORM local REPLACE ".*\"" "")
    list(REMOVE_ITEM gpus native)
    list(APPEND gpus ${local})
  endif()
  list(REMOVE_DUPLICATES gpus)
  set(gpus "${gpus}" PARENT_SCOPE)
endfunction()

# Adds the ROCm and the compiler to `maven`, and sets `environment` to the commands that come before Maven.
function(_rocm_bitcode_toolchain)
  foreach(candidate IN ITEMS _arg_ROCM_PATH ROCM_PATH CMAKE_HIP_COMPILER_ROCM_ROOT)
    if(NOT "${${candidate}}" STREQUAL "")
      _rocm_bitcode_word("-Drocm.path=${${candidate}}")
      break()
    endif()
  endforeach()
  set(environment "")
  if(_arg_ROCM_PATH OR arguments MATCHES "(^|;)-Drocm\\.(path|llvmPath|clang)=")
    # The caller has chosen a toolchain for the library.
  elseif(CMAKE_HIP_COMPILER_ID STREQUAL "Clang")
    _rocm_bitcode_word("-Drocm.clang=${CMAKE_HIP_COMPILER}")
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # A C++ compiler may be only for the host. The plugin takes $CXX only if it can build HIP.
    set(environment "set(ENV{CXX} [====[${CMAKE_CXX_COMPILER}]====])\n")
  endif()
  set(environment "${environment}" PARENT_SCOPE)
  set(maven "${maven}" PARENT_SCOPE)
endfunction()

# Writes the script that runs Maven, and runs the goal that says what there will be, which takes no compile. It does that
# again if the templates turn out to use more of the project's variables.
function(_rocm_bitcode_plan)
  set(passed "")
  set(options "${_arg_OPTIONS}")
  set(templates "")
  set(test_programs "")
  set(template_variables "")
  while(TRUE)
    foreach(option IN LISTS options)
      if(NOT option MATCHES "^ARG(C|N|V[0-9]*)$")
        _rocm_bitcode_word("-D${option}=${_rocm_bitcode_project.${option}}")
      elseif(NOT arguments MATCHES "(^|;)-D${option}=")
        message(FATAL_ERROR "${package} uses the variable ${option}, which CMake hides from a function such as "
                            "rocm_bitcode_build. Rename it, or add -D${option}=<value> to MAVEN_ARGUMENTS.")
      endif()
    endforeach()
    list(APPEND passed ${options})
    file(WRITE "${folder}/maven.cmake"
         "${environment}execute_process(COMMAND ${maven} rocm-bitcode:\${goal} COMMAND_ERROR_IS_FATAL ANY)\n")
    execute_process(COMMAND "${CMAKE_COMMAND}" -Dgoal=cmake-package -P "${folder}/maven.cmake"
                    RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(NOT status EQUAL 0)
      message(NOTICE "${log}")
      message(FATAL_ERROR "Maven cannot plan ${package}. Its log is above.")
    endif()
    include("${folder}/output/obj/.cmake/templates.cmake" OPTIONAL)
    set(options "")
    foreach(variable IN LISTS template_variables)
      if(DEFINED "_rocm_bitcode_project.${variable}" AND NOT variable IN_LIST passed)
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
  set(test_programs "${test_programs}" PARENT_SCOPE)
endfunction()

# Maven runs all tests in one go, as budgets and coverage need. Each of ctest's tests then takes its part of the results.
function(_rocm_bitcode_tests)
  set(script "-Dfolder=${folder}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
  add_test(NAME "${package}:maven" COMMAND "${CMAKE_COMMAND}" -Drun=ON ${script})
  set_tests_properties("${package}:maven" PROPERTIES FIXTURES_SETUP "${package}:results" LABELS "${package}")
  foreach(program IN LISTS test_programs ITEMS "")
    set(test "${package}.${program}")
    if(program STREQUAL "")
      set(test "${package}:library")
    endif()
    add_test(NAME "${test}" COMMAND "${CMAKE_COMMAND}" "-Dprogram=${program}" ${script})
    set_tests_properties("${test}" PROPERTIES FIXTURES_REQUIRED "${package}:results" LABELS "${package}"
                         SKIP_REGULAR_EXPRESSION "None of its tests has run.\n$")
  endforeach()
endfunction()

function(rocm_bitcode_build _rocm_bitcode_package)
  # A function's variables hide the project's, so the project's are copied before any other is set.
  get_cmake_property(_rocm_bitcode_names VARIABLES)
  foreach(_rocm_bitcode_name IN LISTS _rocm_bitcode_names)
    set("_rocm_bitcode_project.${_rocm_bitcode_name}" "${${_rocm_bitcode_name}}")
  endforeach()

  set(package "${_rocm_bitcode_package}")
  cmake_parse_arguments(PARSE_ARGV 1 _arg "INSTALL;NO_TESTS" "POM;ROCM_PATH" "GPU_TARGETS;OPTIONS;MAVEN_ARGUMENTS")
  if(DEFINED _arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "rocm_bitcode_build does not take ${_arg_UNPARSED_ARGUMENTS}. See the top of RocmBitcode.cmake.")
  endif()
  find_program(ROCM_BITCODE_MAVEN NAMES mvn mvn.cmd)
  if(NOT ROCM_BITCODE_MAVEN)
    message(FATAL_ERROR "${package} is built with Maven. Put mvn on PATH, or set ROCM_BITCODE_MAVEN to it.")
  endif()
  if(NOT _arg_POM)
    set(_arg_POM pom.xml)
  endif()
  get_filename_component(pom "${_arg_POM}" ABSOLUTE)
  if(NOT EXISTS "${pom}")
    message(FATAL_ERROR "There is no ${pom}. Write it, or give rocm_bitcode_build another POM.")
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${package}-bitcode")
  set(stage "${folder}/stage")
  set(maven "")
  set(arguments "")
  list(APPEND arguments ${ROCM_BITCODE_MAVEN_ARGUMENTS} ${_arg_MAVEN_ARGUMENTS})
  foreach(word IN ITEMS "${ROCM_BITCODE_MAVEN}" -B -ntp -f "${pom}" "-Drocm.outputDirectory=${folder}/output" "-Drocm.prefix=${stage}")
    _rocm_bitcode_word("${word}")
  endforeach()
  _rocm_bitcode_gpus()
  if(gpus)
    message(STATUS "GPU targets of ${package}: ${gpus}")
    _rocm_bitcode_word("-Drocm.gpuTargets=${gpus}")
  endif()
  _rocm_bitcode_toolchain()
  string(TOLOWER "${CMAKE_BUILD_TYPE}" type)
  if(type MATCHES "^(release|relwithdebinfo|debug)$")
    _rocm_bitcode_word("-Drocm.buildType=${CMAKE_BUILD_TYPE}")
  elseif(type STREQUAL "minsizerel")
    _rocm_bitcode_word(-Drocm.optimization=s)
  endif()
  foreach(option IN LISTS _arg_OPTIONS)
    if(NOT DEFINED "_rocm_bitcode_project.${option}")
      message(FATAL_ERROR "${option}, one of the OPTIONS of ${package}, is not set. Set it before rocm_bitcode_build.")
    endif()
  endforeach()
  foreach(word IN LISTS arguments)
    _rocm_bitcode_word("${word}")
  endforeach()
  _rocm_bitcode_plan()

  string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${stage}")
  file(GLOB_RECURSE config "${pattern}/${package}Config.cmake")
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
  if(NOT _arg_NO_TESTS)
    _rocm_bitcode_tests()
  endif()
  if(_arg_INSTALL)
    install(DIRECTORY "${stage}/" DESTINATION . USE_SOURCE_PERMISSIONS COMPONENT ${package})
  endif()

  # This function's own variables start with _ or have none, so that they are not taken for the package's.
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
