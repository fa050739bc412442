# What is installed, by component:
#
#   runtime      The plugin, the demo and the manual. The packages hold this.
#   development  The filters as static libraries, for programs in C++.
#   autoload     The link by which Debian's ParaView finds the plugin. Only the .deb holds it.
set(root ${PROJECT_SOURCE_DIR})

install(PROGRAMS ${root}/scripts/demo RENAME octant-demo DESTINATION bin COMPONENT runtime)
install(DIRECTORY ${root}/examples DESTINATION share/octant COMPONENT runtime
  PATTERN __pycache__ EXCLUDE)
install(DIRECTORY ${root}/docs DESTINATION share/doc/octant COMPONENT runtime)
install(FILES ${root}/CHANGELOG.md ${root}/LICENSE ${root}/README.md
  DESTINATION share/doc/octant COMPONENT runtime)

# The folder `plugins` beside its programs is the only one that ParaView searches unasked.
file(CREATE_LINK ../../lib/Octant/Octant.so ${CMAKE_CURRENT_BINARY_DIR}/Octant.so SYMBOLIC)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/Octant.so DESTINATION bin/plugins
  COMPONENT autoload EXCLUDE_FROM_ALL)

include(Development.cmake)
include(Packages.cmake)
