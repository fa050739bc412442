set(filters Neighbors Octree SurfaceDistance)

# The shared properties are pasted in, not inherited, so that they come last in each panel and
# appear in each filter's help page.
set(backend_file ${PROJECT_SOURCE_DIR}/xml/shared/Backend.xml)
file(READ ${backend_file} BACKEND_PROPERTIES)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${backend_file})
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
  SERVER_MANAGER_XML ${xml_files})

# ParaView has loaded its libraries before the plugin, which therefore needs no search path.
set_target_properties(Octant PROPERTIES SKIP_BUILD_RPATH ON INSTALL_RPATH "")

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(Octant PRIVATE
  LINKER:--version-script=${exports} LINKER:--as-needed LINKER:--no-undefined)
set_property(TARGET Octant APPEND PROPERTY LINK_DEPENDS ${exports})
