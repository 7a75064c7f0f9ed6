add_executable(fftscope-frames frames.cpp)
set_target_properties(fftscope-frames PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
target_link_libraries(fftscope-frames PRIVATE fftscope_ui fftscope_wiring)
target_compile_options(fftscope-frames PRIVATE -O0)
