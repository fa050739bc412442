set(filters
  Align
  AssemblyReader
  Clash
  ClassifyPoints
  CloudDistance
  Clusters
  Contacts
  DistanceField
  Exposure
  Interpolate
  MeshCheck
  Neighbors
  Normals
  Octree
  Outliers
  ParticleReader
  PathLength
  Radiograph
  RayCast
  Smooth
  Status
  Subsample
  SurfaceDistance
  TreeReader
  TreeWriter
  WallThickness)

# The shared properties are pasted in, not inherited, so that each panel places them and each
# filter's help page has them. The keywords fill in the placeholders of the same names.
function(read_shared_properties variable name)
  cmake_parse_arguments(arg "" "MESH;PORT;ARRAY;PREFIX" "" ${ARGN})
  foreach(placeholder MESH PORT ARRAY PREFIX)
    set(${placeholder} "${arg_${placeholder}}")
  endforeach()
  set(path ${PROJECT_SOURCE_DIR}/xml/shared/${name}.xml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  string(CONFIGURE "${text}" text @ONLY)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

read_shared_properties(BACKEND_PROPERTIES Backend)
read_shared_properties(PERIODIC_PROPERTIES Periodic)
read_shared_properties(SPECTRUM_PROPERTIES Spectrum)
read_shared_properties(SIGN_PROPERTY Sign)
# The Input needs an InputArrayDomain named "vectors" for this one, and the mesh one named "labels"
# for the rest. The material's comes with a group that holds the bodies' properties too.
read_shared_properties(RAY_PROPERTIES Rays)
read_shared_properties(INPUT_BODY_PROPERTIES Bodies MESH Input PORT 0 ARRAY 0)
read_shared_properties(INPUT_MATERIAL_PROPERTIES Materials MESH Input PORT 0)
read_shared_properties(SURFACE_BODY_PROPERTIES Bodies MESH Surface PORT 1 ARRAY 0)
read_shared_properties(SURFACE_MATERIAL_PROPERTIES Materials MESH Surface PORT 1)
# For an Input that has bodies beside those of a Surface.
read_shared_properties(SECOND_BODY_PROPERTIES Bodies MESH Input PORT 0 ARRAY 2 PREFIX Input)

foreach(filter IN LISTS filters)
  configure_file(${PROJECT_SOURCE_DIR}/xml/${filter}.xml ${filter}.xml @ONLY)
  list(APPEND xml_files ${CMAKE_CURRENT_BINARY_DIR}/${filter}.xml)
endforeach()

paraview_add_plugin(Octant
  VERSION ${PROJECT_VERSION}
  REQUIRED_ON_CLIENT
  REQUIRED_ON_SERVER
  MODULES Octant::Filters
  MODULE_FILES ${PROJECT_SOURCE_DIR}/filters/vtk.module
  MODULE_ARGS TARGETS_COMPONENT development
  SERVER_MANAGER_XML ${xml_files}
  SOURCES DefaultColors.cxx DefaultDisplays.cxx MenuIcons.cxx
  EXTRA_INCLUDES DefaultColors.h DefaultDisplays.h MenuIcons.h
  INITIALIZERS vtkOctant::AddDefaultColors vtkOctant::AddDefaultDisplays vtkOctant::AddMenuIcons)
target_link_libraries(Octant PRIVATE ParaView::RemotingServerManager ParaView::RemotingViews
  ${CMAKE_DL_LIBS})

# The plugin looks for the icons beside itself.
file(GLOB icons CONFIGURE_DEPENDS icons/*.svg)
get_target_property(plugin_folder Octant LIBRARY_OUTPUT_DIRECTORY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${icons})
file(COPY ${icons} DESTINATION ${plugin_folder}/icons)
install(FILES ${icons} DESTINATION ${_paraview_build_plugin_destination}/Octant/icons
  COMPONENT ${_paraview_build_PLUGINS_COMPONENT})

# ParaView has loaded its libraries before the plugin, which therefore needs no search path.
set_target_properties(Octant PROPERTIES SKIP_BUILD_RPATH ON INSTALL_RPATH "")

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# The plugin is never unloaded, because arrays call into it when they go, however late that is.
target_link_options(Octant PRIVATE
  LINKER:--version-script=${exports} LINKER:--as-needed LINKER:--no-undefined LINKER:-z,nodelete)
set_property(TARGET Octant APPEND PROPERTY LINK_DEPENDS ${exports})
