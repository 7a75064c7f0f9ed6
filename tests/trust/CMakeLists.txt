add_library(fftscope_mock_gpu STATIC mock_gpu.cpp)
target_link_libraries(fftscope_mock_gpu PUBLIC fftscope_core fftscope_gpu
                      PRIVATE fftscope_cpu fftscope_io OpenMP::OpenMP_CXX Qt6::Core)
target_compile_options(fftscope_mock_gpu PRIVATE -O1)

fftscope_tests(fftscope_ui_test_support fftscope_mock_gpu)

# A locale with a decimal comma, which the machine need not have.
set(locales ${PROJECT_BINARY_DIR}/tests/locales)
file(MAKE_DIRECTORY ${locales})
add_test(NAME trust_make_locale COMMAND localedef -i de_DE -f UTF-8 ${locales}/de_DE.UTF-8)
set_tests_properties(trust_make_locale PROPERTIES FIXTURES_SETUP locale)

# These install the program, move it, and run it there.
add_test(NAME trust_installed_program
         COMMAND /usr/bin/python3 -B -m pytest -q -rs -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(trust_installed_program PROPERTIES TIMEOUT 900
                     ENVIRONMENT "FFTSCOPE_BUILD=${PROJECT_BINARY_DIR};CMAKE=${CMAKE_COMMAND}")
set_tests_properties(trust_installed_program trust_faults_test PROPERTIES FIXTURES_REQUIRED locale)
