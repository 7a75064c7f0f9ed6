// An in-place R2C transform with a bug. Run it, and then: fftscope explain in.npy out.npy

#include "example.h"

int main() {
    requireGpu();
    const std::vector<float> image = randomImage<float>();
    constexpr int bins = columns / 2 + 1;
    cufftComplex* data = nullptr;
    check(cudaMalloc(&data, rows * bins * sizeof(cufftComplex)));
    // The bug: the buffer is large enough, but in place each real row must be padded to 2 * bins floats.
    check(cudaMemcpy(data, image.data(), image.size() * sizeof(float), cudaMemcpyHostToDevice));

    cufftHandle plan = 0;
    check(cufftPlan2d(&plan, rows, columns, CUFFT_R2C));
    check(cufftExecR2C(plan, reinterpret_cast<cufftReal*>(data), data));

    check(fftscope::dump("in.npy", image.data(), {rows, columns}));
    check(fftscope::dump("out.npy", data, {rows, bins}));
    check(cufftDestroy(plan));
    check(cudaFree(data));
}
