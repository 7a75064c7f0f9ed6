#pragma once

#include "io/dense.h"

namespace fftscope::io {

/// Parses the header of an npy file, or of a member of an npz archive.
DenseLayout readNpyHeader(const Source& source);

} // namespace fftscope::io
