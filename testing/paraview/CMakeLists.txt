find_program(PVPYTHON_EXECUTABLE pvpython REQUIRED)
find_program(PVBATCH_EXECUTABLE pvbatch REQUIRED)
find_program(MPIEXEC_EXECUTABLE mpiexec REQUIRED)

set(run_pytest ${PVPYTHON_EXECUTABLE} --no-mpi ${CMAKE_CURRENT_SOURCE_DIR}/run.py)
add_test(NAME paraview.cpu COMMAND ${run_pytest} cpu)
add_test(NAME paraview.cuda COMMAND ${run_pytest} cuda)
set_tests_properties(paraview.cuda PROPERTIES SKIP_RETURN_CODE 77)

execute_process(COMMAND id -u OUTPUT_VARIABLE user_id OUTPUT_STRIP_TRAILING_WHITESPACE)
if(user_id EQUAL 0)
  set(as_root --allow-run-as-root)
endif()
add_test(NAME paraview.two_ranks
  COMMAND ${MPIEXEC_EXECUTABLE} ${as_root} --oversubscribe -n 2
    ${PVBATCH_EXECUTABLE} --symmetric ${CMAKE_CURRENT_SOURCE_DIR}/two_ranks.py)

set_tests_properties(paraview.cpu paraview.cuda paraview.two_ranks PROPERTIES
  ENVIRONMENT OCTANT_PLUGIN=$<TARGET_FILE:Octant>
  TIMEOUT 600)
