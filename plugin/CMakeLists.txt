find_package(ParaView 5.11 REQUIRED)
include(GNUInstallDirs)
# The tests must run the programs of this very ParaView, and know its version.
set(ParaView_VERSION ${ParaView_VERSION} PARENT_SCOPE)
set(CMAKE_PROGRAM_PATH ${ParaView_PREFIX_PATH}/bin PARENT_SCOPE)

# ParaView's macros make a loadable plugin only when this is on.
set(BUILD_SHARED_LIBS ON)

paraview_plugin_scan(
  PLUGIN_FILES ${CMAKE_CURRENT_SOURCE_DIR}/Octant/paraview.plugin
  PROVIDES_PLUGINS plugins
  ENABLE_BY_DEFAULT ON
  HIDE_PLUGINS_FROM_CACHE ON)
# The result is lib/Octant/Octant.so, in the build folder and when installed.
paraview_plugin_build(PLUGINS ${plugins}
  LIBRARY_DESTINATION lib PLUGINS_COMPONENT runtime INSTALL_HEADERS OFF)

add_subdirectory(packaging)
