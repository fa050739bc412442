# Generators and oracles, shared by the tests and the benchmarks.
add_library(octant_test_support STATIC
  clouds.cpp
  cluster_oracle.cpp
  contact_oracle.cpp
  mesh.cpp
  mesh_oracle.cpp
  neighbor_oracle.cpp
  ray_oracle.cpp
  rays.cpp
  shapes.cpp
  triangle_oracle.cpp)
target_include_directories(octant_test_support PUBLIC ${PROJECT_SOURCE_DIR}/testing)
target_link_libraries(octant_test_support PUBLIC octant_kernels)
octant_precompile_headers(octant_test_support)
