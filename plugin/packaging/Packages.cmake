# Has CPack make a .tar.gz and, for the ParaView of a Debian system, a .deb.

# A plugin loads only into the minor version, and the build, of ParaView that it was made for.
set(series ${ParaView_VERSION_MAJOR}.${ParaView_VERSION_MINOR})
cmake_host_system_information(RESULT system QUERY DISTRIB_ID DISTRIB_VERSION_ID)
list(JOIN system "" system)
set(CPACK_PACKAGE_FILE_NAME
  Octant-${PROJECT_VERSION}-ParaView${series}-${system}-${CMAKE_SYSTEM_PROCESSOR})
if(NOT OCTANT_HAS_CUDA)
  string(APPEND CPACK_PACKAGE_FILE_NAME -cpu)
endif()

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version AND ParaView_DIR MATCHES "^(/usr)?/lib/")
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageContents.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Octant authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "ParaView plugin for spatial queries on the GPU or the CPU")
set(CPACK_PACKAGE_DESCRIPTION
  "Distances, rays, clashes, neighbours and alignment for meshes and point sets.")

set(CPACK_DEBIAN_PACKAGE_NAME paraview-octant)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
# This also ties the package to its very version of ParaView.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For the demo.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3-paraview, python3-numpy, xvfb, xauth, libgl1-mesa-dri")

include(CPack)
