fftscope_tests(fftscope_io)

set(examples "")
if(TARGET short_copy)
    set(examples $<TARGET_FILE_DIR:short_copy>)
endif()
foreach(name python_package gpu_arrays cufft_examples)
    add_test(NAME clients_${name} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/pytest ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(clients_${name} PROPERTIES TIMEOUT 900 SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in " ENVIRONMENT
        "FFTSCOPE=$<TARGET_FILE:fftscope>;FFTSCOPE_EXAMPLES=${examples};PYTHONPATH=${PROJECT_SOURCE_DIR}/packaging/python;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache;XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/tests/config/clients")
endforeach()
