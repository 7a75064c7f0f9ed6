fftscope_tests(fftscope_wiring fftscope_gpu fftscope_analysis fftscope_mock_gpu)
target_link_libraries(core_compute_fused_test PRIVATE fftscope_cpu fftscope_emulated_fused)
set_tests_properties(core_spectrum_large_test PROPERTIES RUN_SERIAL ON) # It takes most of a card's memory.
