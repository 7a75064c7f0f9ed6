#pragma once

#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <cufft.h>
#include <fftscope_dump.h>
#include <random>
#include <vector>

// What the examples share. None of their bugs is here.

constexpr int rows = 48;
constexpr int columns = 80;

inline void check(bool succeeded) {
    if (!succeeded)
        std::exit(EXIT_FAILURE);
}

inline void check(cudaError_t status) {
    if (status != cudaSuccess)
        std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    check(status == cudaSuccess);
}

inline void check(cufftResult status) {
    if (status != CUFFT_SUCCESS)
        std::fprintf(stderr, "cuFFT: status %d\n", static_cast<int>(status));
    check(status == CUFFT_SUCCESS);
}

/// Ends with 77, the usual status of a skipped test, where there is no GPU.
inline void requireGpu() {
    int count = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess || count == 0) {
        std::fprintf(stderr, "no CUDA device: %s\n", cudaGetErrorString(status));
        std::exit(77);
    }
}

/// An image of rows × columns elements, each made of one or two floats.
template <class Element>
std::vector<Element> randomImage() {
    std::vector<Element> image(rows * columns);
    std::mt19937 random(1);
    std::uniform_real_distribution<float> uniform(-1, 1);
    for (Element& element : image)
        if constexpr (std::is_same_v<Element, float>)
            element = uniform(random);
        else
            element = {uniform(random), uniform(random)};
    return image;
}
