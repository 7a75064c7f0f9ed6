// Compiled to link-time IR, which cuFFT links into the last kernel of a plan.

#include "gpu/cuda/log_power_callback.h"

#include "core/kernels/arithmetic.h"

#include <cufft.h>

__device__ void fftscopeStoreLogPower(void*, unsigned long long index, cufftComplex value, void* caller,
                                      void*) {
    const fftscope::LogPowerTarget target = *static_cast<const fftscope::LogPowerTarget*>(caller);
    // This runs inside cuFFT's last pass, where the hardware's logarithm (3 ULPs) is worth having.
    const fftscope::Pair<float> z{value.x, value.y};
    const float power = fftscope::power(z);
    const float logarithm = power > 1e-30F && power < 1e30F ? __log10f(power) : fftscope::logPower(z);
    target.values[index] = target.factor * logarithm + target.offset;
}
