find_package(Qt6 REQUIRED COMPONENTS Test)

add_subdirectory(support)

# Makes one program and one CTest entry of each *_test.cpp in the current folder.
# Arguments are the libraries that they link.
function(fftscope_tests)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM stem)
        set(name ${folder}_${stem})
        add_executable(${name} ${source})
        set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
        target_link_libraries(${name} PRIVATE fftscope_test_support ${ARGN})
        # The code under test is optimized; optimizing the tests would only slow the build.
        target_compile_options(${name} PRIVATE -O0)
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
            "OMP_WAIT_POLICY=passive;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache;XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/tests/config/${name}")
    endforeach()
endfunction()

add_subdirectory(core)
add_subdirectory(io)
add_subdirectory(fuzz)
add_subdirectory(engines)
add_subdirectory(app)
add_subdirectory(learn)
add_subdirectory(ui)
add_subdirectory(trust)
add_subdirectory(explain)
add_subdirectory(clients)
