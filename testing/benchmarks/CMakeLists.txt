find_package(benchmark REQUIRED)

add_executable(octant_benchmarks
  body_rows.cpp
  harness.cpp
  main.cpp
  mesh_rows.cpp
  meshes.cpp
  obj_file.cpp
  point_rows.cpp
  prepared_mesh.cpp
  ray_rows.cpp)
target_link_libraries(octant_benchmarks PRIVATE octant_test_support benchmark::benchmark)

# Every row at a tiny size, for its check against brute force and not for its time.
add_test(NAME benchmarks.rows COMMAND octant_benchmarks --backend=cpu --scale=0.0005)
set_tests_properties(benchmarks.rows PROPERTIES LABELS benchmarks TIMEOUT 300)
