#pragma once

namespace fftscope {

/// What cuFFT's store callback reads from device memory.
struct LogPowerTarget {
    float* values;
    float factor;
    float offset;
};

} // namespace fftscope
