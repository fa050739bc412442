# Defines vtkOctant::TreeStamp, the release and a hash of all sources that a saved tree can depend
# on. So no change to a tree's layout or build can leave the stamp as it was.
#
# Included, it adds the rule for `stamp_source`. The rule runs it as a script.
set(root ${CMAKE_CURRENT_LIST_DIR}/../..)
set(folders kernels filters/archive filters/input filters/support filters/trees)
foreach(ending h cu cpp cxx)
  list(TRANSFORM folders REPLACE ".+" "${root}/\\0/*.${ending}" OUTPUT_VARIABLE more)
  list(APPEND patterns ${more})
endforeach()

if(NOT CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE stamped CONFIGURE_DEPENDS ${patterns})
  set(stamp_source ${CMAKE_CURRENT_BINARY_DIR}/TreeStamp.cxx)
  add_custom_command(OUTPUT ${stamp_source}
    COMMAND ${CMAKE_COMMAND} -DRELEASE=${Octant_VERSION} -DOUTPUT=${stamp_source}
      -P ${CMAKE_CURRENT_LIST_FILE}
    DEPENDS ${stamped} ${CMAKE_CURRENT_LIST_FILE}
    VERBATIM)
  return()
endif()

file(GLOB_RECURSE stamped ${patterns})
list(SORT stamped)
foreach(source IN LISTS stamped)
  file(SHA256 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash ${hashes})
file(WRITE ${OUTPUT}
  "namespace vtkOctant {\nextern const char* const TreeStamp = \"Octant ${RELEASE} ${hash}\";\n}\n")
