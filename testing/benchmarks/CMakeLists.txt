find_package(benchmark REQUIRED)
# Embree's own CMake package imports oneTBB a second time, which is an error.
find_library(EMBREE_LIBRARY embree3)
find_path(EMBREE_INCLUDE_DIR embree3/rtcore.h)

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
  ray_rows.cpp)
target_link_libraries(octant_benchmark_rows PUBLIC octant_test_support benchmark::benchmark)
octant_precompile_headers(octant_benchmark_rows benchmark/benchmark.h)

add_executable(octant_benchmarks no_peer_rows.cpp)
target_link_libraries(octant_benchmarks PRIVATE octant_benchmark_rows)

# Every row at a tiny size, for its check against brute force and not for its time.
add_test(NAME benchmarks.rows COMMAND octant_benchmarks --backend=cpu --scale=0.0005)
set_tests_properties(benchmarks.rows PROPERTIES LABELS benchmarks TIMEOUT 300)

# The same rows and Embree's. It is a program of its own because Embree's 44 MB do not fit a bundle.
if(EMBREE_LIBRARY AND EMBREE_INCLUDE_DIR)
  add_executable(octant_benchmarks_embree embree_rows.cpp)
  target_link_libraries(octant_benchmarks_embree PRIVATE octant_benchmark_rows ${EMBREE_LIBRARY})
  target_include_directories(octant_benchmarks_embree SYSTEM PRIVATE ${EMBREE_INCLUDE_DIR})
  add_test(NAME benchmarks.embree
    COMMAND octant_benchmarks_embree --backend=cpu --scale=0.0005 --benchmark_filter=^embree/)
  set_tests_properties(benchmarks.embree PROPERTIES LABELS benchmarks TIMEOUT 300)
endif()
