#pragma once

#include "io/format.h"

namespace fftscope::io {

extern const Format npyFormat;
extern const Format pngFormat;
extern const Format jpegFormat;
extern const Format tiffFormat;
extern const Format niftiFormat;
extern const Format dmFormat;
extern const Format matFormat;
extern const Format npzFormat;
extern const Format hdf5Format;
extern const Format mrcFormat;
extern const Format textFormat;

/// The header that describes a file of bare voxels, if `path` is the .img of a NIfTI or Analyze pair.
std::optional<std::string> niftiHeaderFor(const std::string& path);

} // namespace fftscope::io
