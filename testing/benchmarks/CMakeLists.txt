find_package(benchmark REQUIRED)
# Embree's own CMake package imports oneTBB a second time, which is an error.
find_library(EMBREE_LIBRARY embree3)
find_path(EMBREE_INCLUDE_DIR embree3/rtcore.h)
find_path(NANOFLANN_INCLUDE_DIR nanoflann.hpp)

add_library(octant_benchmark_rows OBJECT
  body_rows.cpp
  harness.cpp
  inspection_rows.cpp
  main.cpp
  mesh_rows.cpp
  meshes.cpp
  obj_file.cpp
  point_rows.cpp
  prepared_mesh.cpp
  probe_rows.cpp
  queries.cpp
  ray_rows.cpp)
target_include_directories(octant_benchmark_rows PUBLIC .)
target_link_libraries(octant_benchmark_rows PUBLIC octant_test_support benchmark::benchmark)
octant_precompile_headers(octant_benchmark_rows benchmark/benchmark.h)

add_executable(octant_benchmarks peers/none.cpp)
target_link_libraries(octant_benchmarks PRIVATE octant_benchmark_rows)

# Every row at a tiny size, for its check against brute force and not for its time.
add_test(NAME benchmarks.rows COMMAND octant_benchmarks --backend=cpu --scale=0.0005)
set_tests_properties(benchmarks.rows PROPERTIES LABELS benchmarks TIMEOUT 300)

# The same rows and the CPU peers'. It is a program of its own because Embree takes 44 MB.
if(EMBREE_LIBRARY AND EMBREE_INCLUDE_DIR AND NANOFLANN_INCLUDE_DIR)
  add_executable(octant_benchmarks_with_peers peers/embree_rows.cpp peers/nanoflann_rows.cpp)
  target_link_libraries(octant_benchmarks_with_peers
    PRIVATE octant_benchmark_rows ${EMBREE_LIBRARY})
  target_include_directories(octant_benchmarks_with_peers
    SYSTEM PRIVATE ${EMBREE_INCLUDE_DIR} ${NANOFLANN_INCLUDE_DIR})
  add_test(NAME benchmarks.peers COMMAND octant_benchmarks_with_peers
    --backend=cpu --scale=0.0005 "--benchmark_filter=embree|nanoflann")
  set_tests_properties(benchmarks.peers PROPERTIES LABELS benchmarks TIMEOUT 300)
endif()
