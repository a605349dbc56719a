# A project that stays on CMake, and has Maven build only its bitcode.
#
#   cmake -B build -DUSE_DOUBLING=ON && cmake --build build && cmake --install build --prefix prefix
cmake_minimum_required(VERSION 3.21)
set(CMAKE_HIP_ARCHITECTURES gfx90a gfx1030 CACHE STRING "The GPUs to build for")
project(ring LANGUAGES HIP)

option(USE_DOUBLING "Step through the ring two places at a time" OFF)
set(RING_SIZE 1000 CACHE STRING "The number of places in the ring")

# Your project would keep a copy of RocmBitcode.cmake.
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/../../src/main/cmake")
include(RocmBitcode)
rocm_bitcode_build(ring INSTALL)

add_executable(app app/main.hip)
target_link_libraries(app PRIVATE ring::ring_bitcode)
install(TARGETS app)
