pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3 fftw3f fftw3l)

fftscope_library(fftscope_cpu)
target_link_libraries(fftscope_cpu PUBLIC fftscope_core
                      PRIVATE OpenMP::OpenMP_CXX PkgConfig::FFTW fftw3_omp fftw3f_omp fftw3l_omp)
# Without this the compiler keeps branches around each comparison of floats, and cannot vectorize them.
set_source_files_properties(cpu_view.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
