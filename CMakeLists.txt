cmake_minimum_required(VERSION 3.25)
project(fftscope VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Explore FFT spectra, and find out why two FFT outputs differ")

include(GNUInstallDirs)
include(CTest)
include(cmake/Targets.cmake)
include(cmake/Cuda.cmake)

find_package(fmt REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(PkgConfig REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets Concurrent Svg PrintSupport)

add_subdirectory(core)
add_subdirectory(cpu)
add_subdirectory(gpu)
add_subdirectory(io)
add_subdirectory(ui)
add_subdirectory(app)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
