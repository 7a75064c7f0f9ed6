#pragma once

#include "io/format.h"

namespace fftscope::io {

extern const Format npyFormat;
extern const Format pngFormat;
extern const Format jpegFormat;
extern const Format tiffFormat;
extern const Format mrcFormat;

} // namespace fftscope::io
