find_package(GTest REQUIRED)

add_executable(octant_tests
  alignment_test.cpp
  body_facts_test.cpp
  clash_test.cpp
  classify_test.cpp
  clusters_test.cpp
  contacts_test.cpp
  distance_test.cpp
  exact_test.cpp
  exposure_test.cpp
  fixture.cpp
  huge_test.cpp
  interpolate_test.cpp
  inventory_test.cpp
  memory_budget_test.cpp
  memory_limit_test.cpp
  mesh_check_test.cpp
  mesh_fixture.cpp
  nearest_point_test.cpp
  neighbor_fixture.cpp
  neighbor_graph_test.cpp
  neighbors_test.cpp
  normals_test.cpp
  oracle_test.cpp
  outliers_test.cpp
  outline_test.cpp
  particle_fixture.cpp
  parts_of_clouds_test.cpp
  progress_test.cpp
  property_test.cpp
  ray_cases_test.cpp
  ray_fixture.cpp
  ray_lattice_test.cpp
  ray_property_test.cpp
  scales_test.cpp
  sheets_test.cpp
  smooth_test.cpp
  solids_bodies_test.cpp
  solids_junctions_test.cpp
  solids_parts_test.cpp
  solids_repair_test.cpp
  strain_test.cpp
  subsample_test.cpp
  thickness_test.cpp
  tradeoff_test.cpp
  transmission_test.cpp
  triangle_pair_test.cpp)
set(launching_tests device_memory_test.cu device_test.cu lanes_test.cu neighborhood_test.cu)
octant_add_launching_sources(octant_tests ${launching_tests})
target_link_libraries(octant_tests PRIVATE octant_test_support GTest::gtest_main)
octant_precompile_headers(octant_tests gtest/gtest.h)
# The time goes in the library and the oracles; optimising assertions only slows the build.
target_compile_options(octant_tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
# The linker keeps these files' copies of the traversals, for the library too.
set_source_files_properties(${launching_tests} PROPERTIES
  COMPILE_OPTIONS $<$<COMPILE_LANGUAGE:CXX>:-O1> SKIP_PRECOMPILE_HEADERS ON)
# This one makes and checks billions of values itself.
set_source_files_properties(huge_test.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)

# One process for each backend, so that the GPU starts once.
add_test(NAME kernels.cpu COMMAND octant_tests --gtest_brief=1 --gtest_filter=-Cuda/*)
# For slow builds. The other placements run the same code on other numbers.
foreach(shard 0 1)
  add_test(NAME kernels.cpu.as_given.${shard} CONFIGURATIONS AsGiven
    COMMAND octant_tests --gtest_brief=1 --gtest_filter=-Cuda/*:*/Nanometres:*/OnAMap)
  set_tests_properties(kernels.cpu.as_given.${shard}
    PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=${shard}")
endforeach()
# The traversals as older processors run them.
set(traversals Lanes Distance KnownRays Watertight Neighbors)
list(TRANSFORM traversals REPLACE ".+" "Cpu/\\0.*/AsGiven")
list(JOIN traversals ":" traversals)
foreach(set baseline avx2)
  add_test(NAME kernels.${set} COMMAND octant_tests --gtest_brief=1 --gtest_filter=${traversals})
  set_tests_properties(kernels.${set}
    PROPERTIES ENVIRONMENT OCTANT_INSTRUCTION_SET=${set} LABELS kernels TIMEOUT 900)
endforeach()
add_test(NAME kernels.cuda COMMAND octant_tests --gtest_brief=1 --gtest_filter=Cuda/*)
set_tests_properties(kernels.cuda PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped without a GPU")
set_tests_properties(kernels.cpu kernels.cuda PROPERTIES LABELS kernels TIMEOUT 900)
