# Installs the filters for find_package(Octant), which defines the target Octant::Filters.
include(CMakePackageConfigHelpers)

get_target_property(filters Octant::Filters ALIASED_TARGET)
get_target_property(generated ${filters} BINARY_DIR)

set_target_properties(octant_kernels PROPERTIES EXPORT_NAME Kernels)
target_compile_features(${filters} INTERFACE cxx_std_17)
install(TARGETS ${filters} octant_kernels EXPORT OctantTargets
  ARCHIVE DESTINATION lib/Octant COMPONENT development
  INCLUDES DESTINATION include/octant)
install(EXPORT OctantTargets NAMESPACE Octant:: DESTINATION lib/cmake/Octant COMPONENT development)

# The classes' headers, and the others that those include.
file(GLOB headers CONFIGURE_DEPENDS ${root}/filters/vtkOctant*.h)
install(FILES ${headers} ${generated}/vtkOctantFiltersModule.h
  DESTINATION include/octant COMPONENT development)
install(FILES ${root}/filters/beams/Spectrum.h
  DESTINATION include/octant/beams COMPONENT development)

file(STRINGS ${root}/filters/vtk.module vtk_components REGEX "^ +VTK::")
list(TRANSFORM vtk_components REPLACE " +VTK::" "")
configure_file(OctantConfig.cmake.in OctantConfig.cmake @ONLY)
write_basic_package_version_file(OctantConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${CMAKE_CURRENT_BINARY_DIR}/OctantConfig.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/OctantConfigVersion.cmake
  DESTINATION lib/cmake/Octant COMPONENT development)
