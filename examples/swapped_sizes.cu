// A 2-D transform with a bug. Run it, and then: fftscope explain in.npy out.npy

#include "example.h"

int main() {
    requireGpu();
    const std::vector<cufftComplex> image = randomImage<cufftComplex>();
    const size_t bytes = image.size() * sizeof(cufftComplex);
    cufftComplex* data = nullptr;
    check(cudaMalloc(&data, bytes));
    check(cudaMemcpy(data, image.data(), bytes, cudaMemcpyHostToDevice));

    cufftHandle plan = 0;
    // The bug: cuFFT calls its sizes nx and ny, but nx is the slowest axis, the number of rows.
    check(cufftPlan2d(&plan, columns, rows, CUFFT_C2C));
    check(cufftExecC2C(plan, data, data, CUFFT_FORWARD));

    check(fftscope::dump("in.npy", image.data(), {rows, columns}));
    check(fftscope::dump("out.npy", data, {rows, columns}));
    check(cufftDestroy(plan));
    check(cudaFree(data));
}
