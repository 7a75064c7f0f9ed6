#pragma once

namespace fftscope {

/// What cuFFT's store callbacks read from device memory. Only the logarithm takes a factor and an offset.
struct alignas(16) PowerTarget {
    float* values;
    float factor;
    float offset;
};

} // namespace fftscope
