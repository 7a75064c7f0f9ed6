#pragma once

#include "core/kernels/view.h"

// The CPU's threaded and vectorized display kernels.

namespace fftscope {

void renderOnCpu(const ViewPlan& plan, Texel* texels);

/// See Device::logPower.
void logPowerOnCpu(Elements complex, Index count, float factor, float offset, float* result);

} // namespace fftscope
