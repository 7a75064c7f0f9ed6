# cuFFT programs with real bugs, for `fftscope explain` to find.
foreach(example swapped_sizes unpadded_in_place short_copy)
    add_executable(${example} ${example}.cu)
    set_target_properties(${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
    target_include_directories(${example} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/include)
    target_link_libraries(${example} PRIVATE CUDA::cufft)
endforeach()
