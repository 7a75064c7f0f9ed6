fftscope_tests(fftscope_io Qt6::Gui)
add_dependencies(io_samples_test fftscope_containers)
add_dependencies(io_public_files_test fftscope_containers)

add_test(NAME io_docs COMMAND sh ${PROJECT_SOURCE_DIR}/tests/clients/pytest ${CMAKE_CURRENT_SOURCE_DIR}/test_formats_page.py)
set_tests_properties(io_docs PROPERTIES TIMEOUT 900 ENVIRONMENT
    "FFTSCOPE=$<TARGET_FILE:fftscope>;OMP_WAIT_POLICY=passive;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
