# A program for two GPUs that calls the library of ../wave. Building it needs no GPU.
#
#   mvn -f ../wave rocm-bitcode:stage -Drocm.prefix=prefix
#   cmake -B build -DCMAKE_PREFIX_PATH=$PWD/prefix && cmake --build build
cmake_minimum_required(VERSION 3.21)
set(CMAKE_HIP_ARCHITECTURES gfx90a gfx1030 CACHE STRING "The GPUs to build for")
project(sums LANGUAGES HIP)

find_package(wave 1.0 REQUIRED CONFIG)

add_executable(app main.hip)
target_link_libraries(app PRIVATE wave::wave_bitcode)
