fftscope_tests(fftscope_io)

set(examples "")
if(TARGET short_copy)
    set(examples $<TARGET_FILE_DIR:short_copy>)
endif()
foreach(name python_package check viewer gpu_arrays gpu_memory cufft_examples)
    fftscope_python_tests(packaging_${name} clients/test_${name}.py
                          FFTSCOPE_EXAMPLES=${examples} PYTHONPATH=${PROJECT_SOURCE_DIR}/packaging/python)
    set_tests_properties(packaging_${name} PROPERTIES SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in ")
endforeach()

# These install the program, move it, and run it there.
add_test(NAME packaging_installed_program
         COMMAND /usr/bin/python3 -B -m pytest -q -rs -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/installed)
set_tests_properties(packaging_installed_program PROPERTIES TIMEOUT 900 FIXTURES_REQUIRED locale
                     ENVIRONMENT "FFTSCOPE_BUILD=${PROJECT_BINARY_DIR};CMAKE=${CMAKE_COMMAND}")
