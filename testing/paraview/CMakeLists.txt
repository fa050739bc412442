find_program(PVPYTHON_EXECUTABLE pvpython REQUIRED)
find_program(PVBATCH_EXECUTABLE pvbatch REQUIRED)
find_program(PVSERVER_EXECUTABLE pvserver REQUIRED)
find_program(MPIEXEC_EXECUTABLE mpiexec REQUIRED)

set(run_pytest ${PVPYTHON_EXECUTABLE} --no-mpi ${CMAKE_CURRENT_SOURCE_DIR}/run.py)
add_test(NAME paraview.cpu COMMAND ${run_pytest} cpu)
add_test(NAME paraview.cuda COMMAND ${run_pytest} cuda)
set_tests_properties(paraview.cuda PROPERTIES SKIP_RETURN_CODE 77)

execute_process(COMMAND id -u OUTPUT_VARIABLE user_id OUTPUT_STRIP_TRAILING_WHITESPACE)
if(user_id EQUAL 0)
  set(as_root --allow-run-as-root)
endif()
foreach(count 2 3)
  add_test(NAME paraview.ranks.${count}
    COMMAND ${MPIEXEC_EXECUTABLE} ${as_root} --oversubscribe -n ${count}
      ${PVBATCH_EXECUTABLE} --symmetric ${CMAKE_CURRENT_SOURCE_DIR}/run.py cpu test_ranks_)
  # Ranks spin while they wait, so beside another test they take four times as long.
  set_tests_properties(paraview.ranks.${count} PROPERTIES PROCESSORS ${count})
endforeach()

set(through_two_ranks ${PVPYTHON_EXECUTABLE} --no-mpi ${CMAKE_CURRENT_SOURCE_DIR}/through_server.py
  ${MPIEXEC_EXECUTABLE} ${as_root} --oversubscribe -n 2)
add_test(NAME paraview.server COMMAND ${through_two_ranks} ${PVSERVER_EXECUTABLE})
add_test(NAME paraview.batch COMMAND ${through_two_ranks} ${PVBATCH_EXECUTABLE})

set_tests_properties(paraview.cpu paraview.cuda paraview.ranks.2 paraview.ranks.3 paraview.server
  paraview.batch PROPERTIES
  ENVIRONMENT OCTANT_PLUGIN=$<TARGET_FILE:Octant>
  TIMEOUT 600)

find_program(XVFB_RUN_EXECUTABLE xvfb-run REQUIRED)
set(on_a_screen ${XVFB_RUN_EXECUTABLE} --auto-servernum "--server-args=-screen 0 1600x1200x24 -noreset")
add_test(NAME paraview.displays COMMAND ${on_a_screen} ${run_pytest} test_displays test_old_states)
set_tests_properties(paraview.displays PROPERTIES
  ENVIRONMENT "OCTANT_PLUGIN=$<TARGET_FILE:Octant>;OCTANT_TEST_DISPLAYS=1"
  RESOURCE_LOCK display
  TIMEOUT 600)

find_program(PARAVIEW_EXECUTABLE paraview REQUIRED)
set(plugin_dialog pqFileDialog)
set(help_title "Octant Surface Distance")
if(ParaView_VERSION MATCHES "^5\\.13")
  # There it has no name, and so goes by its class and place.
  set(plugin_dialog 1pqFileDialog0)
  # Debian builds it with Qt 6, in which its help is read-only, and so has no pages at all.
  set(help_title "")
endif()
configure_file(gui/compare_scan.xml compare_scan.xml @ONLY)
add_test(NAME paraview.gui
  COMMAND ${on_a_screen} ${PARAVIEW_EXECUTABLE} --no-mpi --disable-registry --exit
    --data-directory=${CMAKE_CURRENT_SOURCE_DIR}/data --test-directory=$<TARGET_FILE_DIR:Octant>
    --test-script=${CMAKE_CURRENT_BINARY_DIR}/compare_scan.xml)
set_tests_properties(paraview.gui PROPERTIES
  ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/gui
  PASS_REGULAR_EXPRESSION "check_distances passed.*check_icons passed.*check_status passed"
  FAIL_REGULAR_EXPRESSION "(ERR|FATL)\\|"
  RESOURCE_LOCK display
  TIMEOUT 180)

add_test(NAME docs.reference
  COMMAND ${PVPYTHON_EXECUTABLE} --no-mpi ${PROJECT_SOURCE_DIR}/scripts/reference.py --check
    $<TARGET_PROPERTY:Octant,BINARY_DIR>)

# An example passes if it prints the `summary`, saves its picture, and gets no message from VTK.
function(add_example_test module summary)
  add_test(NAME example.${module}
    COMMAND ${on_a_screen}
      ${PVPYTHON_EXECUTABLE} --no-mpi ${PROJECT_SOURCE_DIR}/examples/${module}.py ${module}.png)
  set_tests_properties(example.${module} PROPERTIES
    ENVIRONMENT OCTANT_PLUGIN=$<TARGET_FILE:Octant>
    PASS_REGULAR_EXPRESSION "${summary}.*Picture +${module}.png"
    FAIL_REGULAR_EXPRESSION "(ERR|WARN|FATL)\\|"
    # Two searches for a free display may find the same one.
    RESOURCE_LOCK display
    TIMEOUT 600)
endfunction()
add_example_test(radiograph_phantom "illustrative.*Skull +absorbs 10\\..*Sinuses +absorbs +0\\.00%")
add_example_test(inspect_assembly
  "wall +0\\.[78].*Shaft +Touching.*Impeller +Penetrating.*Nut 5 +Penetrating.*Dowel +Contained")
add_example_test(survey_scan "Read +402,000.*Outliers +400,.*Converged +1.*RMSAfter +0\\.02")
add_example_test(compress_grains "Step 0 .*coordination 0\\..*Step 7000 .*coordination [67]\\.")
add_example_test(compare_scan "2,000,000 points.*DistanceMin +-0\\.55.*DistanceMax +0\\.45")
