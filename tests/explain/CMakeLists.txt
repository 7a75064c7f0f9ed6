fftscope_tests(fftscope_cpu fftscope_io)

add_test(NAME explain_docs COMMAND sh ${PROJECT_SOURCE_DIR}/tests/clients/pytest ${CMAKE_CURRENT_SOURCE_DIR}/test_mismatches_page.py)
set_tests_properties(explain_docs PROPERTIES TIMEOUT 900 ENVIRONMENT
    "FFTSCOPE=$<TARGET_FILE:fftscope>;CXX=${CMAKE_CXX_COMPILER};PYTHONPATH=${PROJECT_SOURCE_DIR}/bench;OMP_WAIT_POLICY=passive;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
