cmake_minimum_required(VERSION 3.25)
project(SphereDistance LANGUAGES C CXX)

find_package(Octant REQUIRED)
find_package(VTK REQUIRED COMPONENTS CommonDataModel FiltersSources)

add_executable(sphere_distance sphere_distance.cxx)
target_link_libraries(sphere_distance PRIVATE
  Octant::Filters VTK::CommonDataModel VTK::FiltersSources)
