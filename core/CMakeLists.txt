fftscope_library(fftscope_core)
target_link_libraries(fftscope_core PUBLIC fmt::fmt PRIVATE OpenMP::OpenMP_CXX nlohmann_json::nlohmann_json)
