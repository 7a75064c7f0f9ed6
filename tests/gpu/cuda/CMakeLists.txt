fftscope_interposing_tests(gpu_cuda_faults_test CUDA::cudart CUDA::cufft Qt6::Gui)
target_sources(gpu_cuda_faults_test PRIVATE ${PROJECT_SOURCE_DIR}/app/window_gpu.cpp)
set_tests_properties(gpu_cuda_faults_test PROPERTIES RUN_SERIAL ON) # It fills the card's memory.
