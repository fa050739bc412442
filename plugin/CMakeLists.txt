find_package(ParaView 5.11 REQUIRED)
include(GNUInstallDirs)
# The tests must run the programs of this very ParaView, and know its version.
set(ParaView_VERSION ${ParaView_VERSION} PARENT_SCOPE)
set(CMAKE_PROGRAM_PATH ${ParaView_PREFIX_PATH}/bin PARENT_SCOPE)

# With Qt 6, ParaView 5 gives a plugin no help pages. Qt 5's tools make ones that it can show, and
# the plugin needs Qt for nothing else.
if(ParaView_VERSION VERSION_LESS 6 AND PARAVIEW_QT_MAJOR_VERSION EQUAL 6)
  find_package(Qt5 QUIET COMPONENTS Help)
  if(Qt5_FOUND)
    set(PARAVIEW_QT_MAJOR_VERSION 5)
  endif()
endif()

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
