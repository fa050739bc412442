find_package(ParaView 5.11 REQUIRED)

# Adds the fuzzer NAME from NAME.cpp, and the target fuzz_NAME, which runs it from the seeds in the
# folder NAME. A parser needs few of the project's files, and the linker drops what those refer to
# besides. So only the files that match the further arguments are built.
function(octant_add_fuzzer name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
  add_executable(${name}_fuzzer ${name}.cpp ${sources})
  target_include_directories(${name}_fuzzer PRIVATE
    ${PROJECT_SOURCE_DIR}/filters ${PROJECT_SOURCE_DIR}/kernels)
  target_compile_definitions(${name}_fuzzer PRIVATE XXH_INLINE_ALL)
  target_compile_options(${name}_fuzzer PRIVATE
    -fsanitize=fuzzer -ffp-contract=off -ffunction-sections -fdata-sections -Wall -Wextra
    -Wno-bitwise-instead-of-logical)
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer LINKER:--gc-sections)
  target_link_libraries(${name}_fuzzer PRIVATE TBB::tbb VTK::CommonDataModel
    VTK::CommonExecutionModel VTK::ParallelCore VTK::utf8 VTK::vtksys)

  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_custom_target(fuzz_${name} USES_TERMINAL
    COMMAND ${name}_fuzzer -max_total_time=600 -timeout=20 -print_final_stats=1
      ${CMAKE_CURRENT_BINARY_DIR}/${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name})
endfunction()

octant_add_fuzzer(particles
  filters/input/Blocks.cxx
  filters/input/Labels.cxx
  filters/output/Arrays.cxx
  filters/parallel/Ranks.cxx
  filters/particles/*.cxx
  filters/pipeline/Guard.cxx
  filters/support/*.cxx
  filters/tables/*.cxx
  kernels/execution/*.cpp)

octant_add_fuzzer(parts
  filters/assembly/Obj.cxx
  filters/assembly/Ply.cxx
  filters/assembly/Stl.cxx
  filters/assembly/W*.cxx
  filters/parallel/Ranks.cxx
  filters/pipeline/Guard.cxx
  filters/support/*.cxx
  filters/tables/*.cxx
  kernels/execution/*.cpp)

octant_add_fuzzer(archive
  filters/archive/*.cxx
  filters/input/B*.cxx
  filters/input/N*.cxx
  filters/input/Po*.cxx
  filters/input/Regions.cxx
  filters/input/S*.cxx
  filters/input/Triangles.cxx
  filters/parallel/Ranks.cxx
  filters/pipeline/Guard.cxx
  filters/support/*.cxx
  filters/trees/Cache.cxx
  filters/trees/Fingerprint.cxx
  filters/trees/Model.cxx
  filters/trees/SaveTrees.cxx
  filters/trees/Stored.cxx
  filters/trees/Tree*.cxx
  kernels/execution/*.cpp
  kernels/execution/algorithms.cu
  kernels/execution/disjoint_sets.cu
  kernels/execution/key_set.cu
  kernels/mesh/box_tree.cu
  kernels/mesh/s*.cu
  kernels/mesh/triangle_tree.cu
  kernels/mesh/vertices.cu
  kernels/mesh/*/*.cu
  kernels/octree/*.cu
  kernels/points/halo.cu
  kernels/points/neighbors.cu
  kernels/points/neighbors/*.cu
  kernels/points/point_tree.cu
  kernels/points/population.cu
  kernels/points/probes.cu
  kernels/points/samples.cu
  kernels/points/search/*.cu
  kernels/points/spacing.cpp
  kernels/rays/ray_cast.cu
  kernels/storage/*.cu)
