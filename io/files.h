#pragma once

#include "core/file_access.h"

namespace fftscope {

/// Reads and writes every format that fftscope knows.
const FileAccess& files();

} // namespace fftscope
