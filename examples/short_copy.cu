// A 2-D transform with a bug. Run it, and then: fftscope explain in.npy out.npy

#include "example.h"

int main() {
    requireGpu();
    const std::vector<cufftComplex> image = randomImage<cufftComplex>();
    cufftComplex* data = nullptr;
    check(cudaMalloc(&data, image.size() * sizeof(cufftComplex)));
    // The bug: an element is two floats.
    check(cudaMemcpy(data, image.data(), image.size() * sizeof(float), cudaMemcpyHostToDevice));

    cufftHandle plan = 0;
    check(cufftPlan2d(&plan, rows, columns, CUFFT_C2C));
    check(cufftExecC2C(plan, data, data, CUFFT_FORWARD));

    check(fftscope::dump("in.npy", image.data(), {rows, columns}));
    check(fftscope::dump("out.npy", data, {rows, columns}));
    check(cufftDestroy(plan));
    check(cudaFree(data));
}
