#pragma once

#include "io/format.h"

namespace fftscope::io {

/// Reads by `reading.options.raw`.
Dataset readRaw(const Reading& reading);

Index rawFileBytes(const RawLayout& layout);

/// Shapes of `count` elements, the likeliest first: those spelled in `name`, squares and cubes, then images
/// and stacks of usual proportions.
std::vector<Shape> shapesThatFit(Index count, std::string_view name);

} // namespace fftscope::io
