# Adds .cu files to a target. They hold code for both backends, so without nvcc they are C++.
function(octant_add_launching_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  if(OCTANT_HAS_CUDA)
    set_target_properties(${target} PROPERTIES
      CUDA_STANDARD 17 CUDA_VISIBILITY_PRESET hidden CUDA_RUNTIME_LIBRARY None)
  else()
    set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CXX)
  endif()
endfunction()

add_library(octant_kernels STATIC
  alignment/align.cpp
  alignment/copy.cpp
  alignment/descent.cpp
  alignment/rivals.cpp
  alignment/starts.cpp
  alignment/step.cpp
  alignment/verdict.cpp
  alignment/votes.cpp
  execution/background.cpp
  execution/batches.cpp
  execution/cpu_device.cpp
  execution/device.cpp
  execution/host_memory.cpp
  execution/instruction_set.cpp
  execution/lease.cpp
  execution/phases.cpp
  execution/tradeoff.cpp
  points/outliers/norms.cpp
  points/spacing.cpp)
octant_add_launching_sources(octant_kernels
  alignment/matches.cu
  alignment/selection.cu
  alignment/target.cu
  execution/algorithms.cu
  execution/disjoint_sets.cu
  execution/key_set.cu
  inspection/clash.cu
  inspection/clash/depth.cu
  inspection/clash/lines.cu
  inspection/clash/margins.cu
  inspection/clash/proximity.cu
  inspection/clash/verdicts.cu
  inspection/mesh_check.cu
  inspection/mesh_check/hubs.cu
  inspection/mesh_check/intersections.cu
  inspection/mesh_check/topology.cu
  inspection/target.cu
  inspection/thickness.cu
  mesh/box_tree.cu
  mesh/classify.cu
  mesh/distance_field.cu
  mesh/ray_tree/nodes.cu
  mesh/ray_tree/shape.cu
  mesh/repair/bodies.cu
  mesh/repair/burial.cu
  mesh/repair/caps.cu
  mesh/repair/fabric.cu
  mesh/repair/junctions.cu
  mesh/repair/loops.cu
  mesh/repair/nesting.cu
  mesh/repair/orient.cu
  mesh/repair/parts.cu
  mesh/repair/sew.cu
  mesh/repair/shells.cu
  mesh/shell_bounds.cu
  mesh/signs.cu
  mesh/solids.cu
  mesh/surface_distance.cu
  mesh/triangle_tree.cu
  mesh/vertices.cu
  octree/build.cu
  octree/curve_order.cu
  octree/query_order.cu
  outline/outline.cu
  points/clusters.cu
  points/clusters/friends.cu
  points/contacts.cu
  points/contacts/network.cu
  points/contacts/spheres.cu
  points/halo.cu
  points/interpolate.cu
  points/nearest_point.cu
  points/neighbors.cu
  points/neighbors/count.cu
  points/neighbors/graph.cu
  points/neighbors/nearest.cu
  points/normals.cu
  points/normals/ballots.cu
  points/normals/islands.cu
  points/normals/merge.cu
  points/normals/orientation.cu
  points/normals/outward.cu
  points/normals/patches.cu
  points/normals/plane_fit.cu
  points/outliers.cu
  points/outliers/copies.cu
  points/pair_measures.cu
  points/point_tree.cu
  points/population.cu
  points/probes.cu
  points/samples.cu
  points/search/pairs.cu
  points/search/setup.cu
  points/subsample.cu
  rays/exposure.cu
  rays/path_length.cu
  rays/path_meter.cu
  rays/radiograph.cu
  rays/ray_cast.cu
  smoothing/diffuse_cloud.cu
  smoothing/mesh_graph.cu
  smoothing/mesh_graph/edges.cu
  smoothing/mesh_graph/rules.cu
  smoothing/smooth_cloud.cu
  smoothing/smooth_mesh.cu
  smoothing/tiles.cu
  storage/soundness.cu)
target_include_directories(octant_kernels PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(octant_kernels PUBLIC TBB::tbb)
octant_precompile_headers(octant_kernels)

# Both backends must round alike, so neither may fuse a product and a sum unasked. The other
# two flags change no result and let the CPU's lane loops vectorise.
set(host_flags -ffp-contract=off -fno-math-errno -fno-trapping-math -Wall -Wextra)
list(JOIN host_flags "," host_flags_for_nvcc)
set(cuda_flags --fmad=false --extended-lambda --expt-relaxed-constexpr
  -Xcompiler=${host_flags_for_nvcc})
target_compile_options(octant_kernels PUBLIC
  "$<$<COMPILE_LANGUAGE:CXX>:${host_flags}>"
  "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_flags}>")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # These passes move a lane loop's arithmetic into branches, which then do not vectorise. And no
  # vector crosses the boundary of a library, so the notes on its calling convention say nothing.
  set(lane_flags -fno-thread-jumps -fno-tree-pre -fno-tree-sink -Wno-psabi)
  list(JOIN lane_flags "," lane_flags_for_nvcc)
  target_compile_options(octant_kernels PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${lane_flags}>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=${lane_flags_for_nvcc}>")
else()
  # A lane loop joins its conditions with & and |, to have no branch.
  target_compile_options(octant_kernels PUBLIC -Wno-bitwise-instead-of-logical)
endif()

if(OCTANT_HAS_CUDA)
  find_package(CUDAToolkit REQUIRED)
  target_sources(octant_kernels PRIVATE execution/cuda_algorithms.cu execution/cuda_device.cu
    execution/cuda_staging.cu)
  # Linked statically, the runtime loads the driver on first use, so none is needed to start.
  target_link_libraries(octant_kernels PUBLIC CUDA::cudart_static)
else()
  target_sources(octant_kernels PRIVATE execution/no_cuda.cpp)
endif()
