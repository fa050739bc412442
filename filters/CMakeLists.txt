set(classes
  vtkOctantAlign
  vtkOctantAssemblyReader
  vtkOctantBodyFilter
  vtkOctantClash
  vtkOctantClassifyPoints
  vtkOctantCloudDistance
  vtkOctantClusters
  vtkOctantContacts
  vtkOctantDistanceField
  vtkOctantDistanceFilter
  vtkOctantExposure
  vtkOctantFilter
  vtkOctantInterpolate
  vtkOctantMeshCheck
  vtkOctantNeighbors
  vtkOctantNormals
  vtkOctantOctree
  vtkOctantOutliers
  vtkOctantParticleReader
  vtkOctantPathLength
  vtkOctantPeriodicFilter
  vtkOctantRadiograph
  vtkOctantRayCast
  vtkOctantRayFilter
  vtkOctantSmooth
  vtkOctantStatus
  vtkOctantSubsample
  vtkOctantSurfaceDistance
  vtkOctantTreeReader
  vtkOctantTreeWriter
  vtkOctantWallThickness)

set(helpers
  archive/Archive.cxx
  archive/ArraySections.cxx
  archive/Consistency.cxx
  archive/Description.cxx
  archive/Disassembly.cxx
  archive/Message.cxx
  archive/Reassembly.cxx
  archive/ReplacingFile.cxx
  archive/Sections.cxx
  assembly/Assembly.cxx
  assembly/Obj.cxx
  assembly/PartFile.cxx
  assembly/PartList.cxx
  assembly/Ply.cxx
  assembly/Stl.cxx
  assembly/Weld.cxx
  assembly/Words.cxx
  beams/Attenuation.cxx
  beams/PathArrays.cxx
  beams/Segments.cxx
  beams/Spectrum.cxx
  beams/Stage.cxx
  input/Blocks.cxx
  input/Bodies.cxx
  input/Bounds.cxx
  input/Ghosts.cxx
  input/JoinedArrays.cxx
  input/Labels.cxx
  input/Names.cxx
  input/Numbering.cxx
  input/OuterPoints.cxx
  input/Outlines.cxx
  input/Period.cxx
  input/Points.cxx
  input/Polygon.cxx
  input/Regions.cxx
  input/Seams.cxx
  input/Skin.cxx
  input/SkinOfCells.cxx
  input/SkinOfGrid.cxx
  input/Triangles.cxx
  output/Arrays.cxx
  output/BodyArrays.cxx
  output/Carry.cxx
  output/Catalog.cxx
  output/CellArrays.cxx
  output/Choice.cxx
  output/Extract.cxx
  output/Lines.cxx
  output/Motion.cxx
  parallel/Clusters.cxx
  parallel/Curve.cxx
  parallel/Gather.cxx
  parallel/Halo.cxx
  parallel/Pieces.cxx
  parallel/Ranks.cxx
  parallel/Repeats.cxx
  parallel/Share.cxx
  parallel/SpreadPopulation.cxx
  particles/Boxed.cxx
  particles/Candidates.cxx
  particles/Cloud.cxx
  particles/CloudArrays.cxx
  particles/Columns.cxx
  particles/Dealing.cxx
  particles/Dump.cxx
  particles/Ending.cxx
  particles/Listing.cxx
  particles/Naming.cxx
  particles/Offer.cxx
  particles/RowOrder.cxx
  particles/Series.cxx
  particles/SimulationBox.cxx
  particles/Staging.cxx
  particles/Vocabulary.cxx
  particles/Xyz.cxx
  pipeline/Attempts.cxx
  pipeline/Backend.cxx
  pipeline/Guard.cxx
  pipeline/Images.cxx
  pipeline/Job.cxx
  pipeline/SearchCost.cxx
  pipeline/StartUp.cxx
  pipeline/Status.cxx
  reports/Boxes.cxx
  reports/ClashReport.cxx
  reports/Defects.cxx
  reports/DistanceSummary.cxx
  reports/Graph.cxx
  reports/Lattice.cxx
  reports/Network.cxx
  reports/ThicknessSummary.cxx
  support/Compatibility.cxx
  support/InputFile.cxx
  support/Memory.cxx
  support/Text.cxx
  tables/Bulk.cxx
  tables/Bytes.cxx
  tables/Cursor.cxx
  tables/FindLayout.cxx
  tables/Header.cxx
  tables/HeaderSearch.cxx
  tables/Layout.cxx
  tables/Lines.cxx
  tables/PlainRows.cxx
  tables/RowBlocks.cxx
  tables/Rows.cxx
  tables/Sample.cxx
  tables/Search.cxx
  tables/Table.cxx
  tables/TextFile.cxx
  trees/Cache.cxx
  trees/Fingerprint.cxx
  trees/Graphs.cxx
  trees/Model.cxx
  trees/ModelCatalogs.cxx
  trees/SaveTrees.cxx
  trees/SearchedPoints.cxx
  trees/Stored.cxx
  trees/Trees.cxx
  trees/TreeSections.cxx)

include(trees/Stamp.cmake)

# Static, so that the plugin is a single file.
vtk_module_add_module(Octant::Filters FORCE_STATIC CLASSES ${classes}
  SOURCES ${helpers} ${stamp_source})

set(architectures ${CMAKE_CUDA_ARCHITECTURES})
if(NOT architectures)
  # scripts/package gives them as flags.
  string(REGEX MATCHALL "code=[a-z]+_[0-9]+" architectures "${CMAKE_CUDA_FLAGS}")
  list(TRANSFORM architectures REPLACE "code=sm_(.+)" "\\1-real")
  list(TRANSFORM architectures REPLACE "code=compute_(.+)" "\\1-virtual")
endif()
list(JOIN architectures " " architectures)
set_property(SOURCE pipeline/Status.cxx PROPERTY COMPILE_DEFINITIONS
  OCTANT_VERSION="${Octant_VERSION}"
  OCTANT_PARAVIEW_VERSION="${ParaView_VERSION}"
  OCTANT_ARCHITECTURES="${architectures}")

find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
vtk_module_include(Octant::Filters SYSTEM PRIVATE ${FAST_FLOAT_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
vtk_module_definitions(Octant::Filters PRIVATE XXH_INLINE_ALL)
vtk_module_link(Octant::Filters PRIVATE octant_kernels)

get_target_property(library Octant::Filters ALIASED_TARGET)
octant_precompile_headers(${library} tbb/parallel_for.h tbb/parallel_reduce.h vtkAlgorithm.h
  vtkDataSetAttributes.h vtkInformation.h vtkObjectFactory.h vtkPolyData.h)
