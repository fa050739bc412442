cmake_minimum_required(VERSION 3.25)
# ParaView's CMake package probes for MPI and HDF5 in C.
project(Octant VERSION 0.1.0 LANGUAGES C CXX)

option(OCTANT_CUDA "Build the CUDA backend, if nvcc is found" ON)
option(OCTANT_PLUGIN "Build the ParaView plugin" ON)
option(OCTANT_TESTS "Build the tests and benchmarks" ON)
option(OCTANT_FUZZ "Build the parsers' fuzzers, which need Clang" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(OCTANT_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
endif()
if(OCTANT_CUDA AND CMAKE_CUDA_COMPILER)
  set(OCTANT_HAS_CUDA ON)
  # Machine code for Hopper; the driver compiles the PTX for any other GPU from Turing on.
  set(CMAKE_CUDA_ARCHITECTURES "75-virtual;90-real" CACHE STRING "GPU architectures")
  enable_language(CUDA)
  message(STATUS "Octant: building the CUDA and CPU backends")
else()
  set(OCTANT_HAS_CUDA OFF)
  message(STATUS "Octant: building the CPU backend only (no nvcc, or OCTANT_CUDA is off)")
endif()

# Precompiles the standard headers and the given ones for a target's C++ files. List only other
# libraries' headers that most of the files read anyway. A compiler cache does better without.
function(octant_precompile_headers target)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(headers algorithm array cmath functional memory optional stdexcept string vector ${ARGN})
    list(TRANSFORM headers REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
    target_precompile_headers(${target} PRIVATE ${headers})
  endif()
endfunction()

# Every folder must see all of its targets, since VTK may look for it again.
find_package(TBB REQUIRED)

add_subdirectory(kernels)
if(OCTANT_PLUGIN)
  add_subdirectory(plugin)
endif()
if(OCTANT_FUZZ)
  add_subdirectory(testing/fuzz)
endif()
if(OCTANT_TESTS)
  enable_testing()
  add_subdirectory(testing)
endif()
