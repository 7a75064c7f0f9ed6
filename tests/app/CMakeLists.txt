add_test(NAME app_commands COMMAND sh ${PROJECT_SOURCE_DIR}/tests/clients/pytest ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(app_commands PROPERTIES TIMEOUT 900 ENVIRONMENT
    "FFTSCOPE=$<TARGET_FILE:fftscope>;OMP_WAIT_POLICY=passive;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
