#pragma once

#include "io/format.h"

namespace fftscope::io {

/// Writes floating-point pages with ImageJ's description and calibration.
Writer writeTiff;

} // namespace fftscope::io
