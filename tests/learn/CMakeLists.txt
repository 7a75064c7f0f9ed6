fftscope_tests(fftscope_wiring)
add_dependencies(learn_lessons_test fftscope)

add_test(NAME learn_docs COMMAND sh ${PROJECT_SOURCE_DIR}/tests/clients/pytest ${CMAKE_CURRENT_SOURCE_DIR}/test_learning_page.py)
set_tests_properties(learn_docs PROPERTIES TIMEOUT 900 ENVIRONMENT
    "FFTSCOPE=$<TARGET_FILE:fftscope>;OMP_WAIT_POLICY=passive;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
