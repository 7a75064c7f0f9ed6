add_library(fftscope_ui_test_support STATIC window_driver.cpp)
target_link_libraries(fftscope_ui_test_support PUBLIC fftscope_test_support fftscope_ui fftscope_wiring)
target_compile_options(fftscope_ui_test_support PRIVATE -O0)

fftscope_tests(fftscope_ui_test_support)
target_sources(ui_monkey_test PRIVATE monkey/monkey.cpp monkey/controls.cpp)
target_link_libraries(ui_monkey_test PRIVATE fftscope_mock_gpu)
add_dependencies(ui_jobs_test fftscope)
set_tests_properties(ui_monkey_test PROPERTIES RUN_SERIAL ON) # It takes the focus and the clipboard.
