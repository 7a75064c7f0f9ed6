fftscope_library(fftscope_io)
target_link_libraries(fftscope_io PUBLIC fftscope_core PRIVATE OpenMP::OpenMP_CXX)
