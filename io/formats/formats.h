#pragma once

#include "io/format.h"

namespace fftscope::io {

extern const Format npyFormat;

} // namespace fftscope::io
