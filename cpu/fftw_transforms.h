#pragma once

#include "core/reference.h"

namespace fftscope {

/// Host transforms and references by FFTW.
const HostTransforms& fftwTransforms();

} // namespace fftscope
