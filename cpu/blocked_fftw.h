#pragma once

#include "cpu/fftw_plan.h"

namespace fftscope {

/// A transform as FFTW's 1-D plans, one axis after another, over blocks of lines that fit the cache.
/// FFTW's own estimated multi-dimensional plans walk large arrays with long strides and take two or
/// three times as long, and its measured plans can take minutes to make.
template <class Real>
class BlockedFftw {
public:
    /// Whether blocking pays: the array is large and has lines enough to share among threads.
    static bool suits(const Transform& transform);

    explicit BlockedFftw(const Transform& transform);

    /// C2R overwrites its input.
    void execute(void* in, void* out) const;

private:
    struct Pass {
        Index outer;
        Index inner;
        Index inLength;
        Index outLength;
        bool realIn;
        bool realOut;
        FftwPlan<Real> line;
    };

    void addPass(const Transform& transform, int axis);
    void runPass(const Pass& pass, void* in, void* out) const;

    std::vector<Pass> passes_;
};

} // namespace fftscope
