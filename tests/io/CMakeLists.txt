fftscope_tests(fftscope_io)
