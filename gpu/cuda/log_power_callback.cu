// Compiled to link-time IR, which cuFFT links into the last kernel of a plan.

#include "gpu/cuda/log_power_callback.h"

#include "core/kernels/arithmetic.h"

#include <cufft.h>

__device__ void fftscopeStoreLogPower(void*, unsigned long long index, cufftComplex value, void* caller,
                                      void*) {
    const fftscope::LogPowerTarget target = *static_cast<const fftscope::LogPowerTarget*>(caller);
    target.values[index] =
        target.factor * fftscope::logPower(fftscope::Pair<float>{value.x, value.y}) + target.offset;
}
