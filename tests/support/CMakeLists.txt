file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fftscope_test_support STATIC ${sources})
target_link_libraries(fftscope_test_support PUBLIC fftscope_core Qt6::Test)
target_compile_definitions(fftscope_test_support PUBLIC FFTSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
