find_package(ZLIB REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(EXPAT REQUIRED)

fftscope_library(fftscope_io)
target_link_libraries(fftscope_io PUBLIC fftscope_core
    PRIVATE OpenMP::OpenMP_CXX ZLIB::ZLIB PNG::PNG JPEG::JPEG TIFF::TIFF EXPAT::EXPAT)
