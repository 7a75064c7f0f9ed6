#include "gpu/cuda/display_kernels.h"

#include "core/kernels/arithmetic.h"
#include "gpu/cuda/cuda_status.h"

#include <algorithm>

namespace fftscope {
namespace {

constexpr int threads = 256;

/// A block makes `perBlock` neighbouring texels of one row. Each thread pools down one column of cells,
/// so that a warp reads whole cache lines; then one thread for each texel pools across.
template <class Stored, class Pool>
__global__ void __launch_bounds__(threads)
    viewKernel(const __grid_constant__ ViewPlan plan, int perBlock, TexelTarget target) {
    __shared__ typename Pool::State states[threads];
    const auto* __restrict__ source = static_cast<const Stored*>(plan.source.data);
    const int firstPixel = blockIdx.x * perBlock;
    const int lastPixel = min(firstPixel + perBlock, plan.columns.pixels) - 1;
    const Index begin = plan.columns.first(firstPixel);
    const Index end = plan.columns.first(lastPixel) + plan.columns.pool;

    for (int y = blockIdx.y; y < plan.rows.pixels; y += gridDim.y) {
        const Index firstRow = plan.rows.first(y);
        typename Pool::State state = Pool::empty();
        for (Index column = begin + threadIdx.x; column < end; column += threads) {
            const Place columnPlace = plan.slice + plan.columns.map.place(column);
#pragma unroll 4
            for (Index row = firstRow; row < firstRow + plan.rows.pool; ++row) {
                const Stored value = (columnPlace + plan.rows.map.place(row)).load(source);
                state = Pool::merge(state, Pool::of(plan.measure.gained(value), plan.measure));
            }
        }
        states[threadIdx.x] = state;
        __syncthreads();

        if (const int x = firstPixel + threadIdx.x; x <= lastPixel) {
            const auto first = static_cast<int>(plan.columns.first(x) - begin);
            const auto count = static_cast<int>(std::min(plan.columns.pool, Index{threads}));
            state = states[first];
            for (int cell = 1; cell < count; ++cell)
                state = Pool::merge(state, states[first + cell]);
            const Texel texel = Pool::finish(state, plan);
            if (target.memory != nullptr)
                target.memory[Index{y} * plan.columns.pixels + x] = texel;
            else
                surf2Dwrite(make_float2(texel.value, texel.extra), target.surface, x * sizeof(float2), y);
        }
        __syncthreads();
    }
}

constexpr int perThread = 4;

template <class T>
__global__ void __launch_bounds__(threads)
    logPowerKernel(const Pair<T>* __restrict__ source, Index count, float factor, float offset,
                   float* __restrict__ result) {
    // From the end: what the transform wrote last is still in the L2 cache.
    const Index first = Index{gridDim.x - 1 - blockIdx.x} * threads * perThread + threadIdx.x;
    Pair<T> values[perThread]{};
#pragma unroll
    for (int k = 0; k < perThread; ++k)
        if (first + k * threads < count)
            values[k] = source[first + k * threads];
#pragma unroll
    for (int k = 0; k < perThread; ++k)
        if (first + k * threads < count)
            result[first + k * threads] = factor * static_cast<float>(logPower(values[k])) + offset;
}

} // namespace

void launchView(const ViewPlan& plan, TexelTarget target, cudaStream_t stream) {
    // As many texels as have all their columns within the block, allowing one for rounding.
    const double spare = static_cast<double>(threads - plan.columns.pool - 1) / plan.columns.step;
    const int perBlock = static_cast<int>(std::clamp(spare + 1, 1.0, double{threads}));
    const dim3 blocks((plan.columns.pixels + perBlock - 1) / perBlock, std::min(plan.rows.pixels, 65535));
    visitView(plan, [&]<class Stored, class Pool>(Stored, Pool) {
        viewKernel<Stored, Pool><<<blocks, threads, 0, stream>>>(plan, perBlock, target);
    });
    check(cudaGetLastError(), "start the display kernel");
}

void launchLogPower(Elements complex, Index count, float factor, float offset, float* result) {
    const auto blocks = static_cast<unsigned>((count + threads * perThread - 1) / (threads * perThread));
    if (complex.type == DType::Complex64)
        logPowerKernel<<<blocks, threads, 0, workStream>>>(static_cast<const Pair<float>*>(complex.data),
                                                           count, factor, offset, result);
    else
        logPowerKernel<<<blocks, threads, 0, workStream>>>(static_cast<const Pair<double>*>(complex.data),
                                                           count, factor, offset, result);
    check(cudaGetLastError(), "start the log-power kernel");
}

void loadDisplayKernels() {
    for (const DType type : {DType::Float32, DType::Float64, DType::Complex64, DType::Complex128})
        for (const Pooling pooling : {Pooling::Peak, Pooling::Mean})
            for (const bool keepComplex : {false, true})
                visitView({.source = {nullptr, type}, .pooling = pooling, .keepComplex = keepComplex},
                          []<class Stored, class Pool>(Stored, Pool) {
                              cudaFuncAttributes attributes{};
                              check(cudaFuncGetAttributes(&attributes, viewKernel<Stored, Pool>),
                                    "load its kernels");
                          });
}

} // namespace fftscope
