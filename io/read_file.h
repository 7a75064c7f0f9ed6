#pragma once

#include "core/file_access.h"

namespace fftscope::io {

/// Finds the file's format by its content and reads it.
Dataset readFile(const std::string& path, const ReadOptions& options, const Progress& progress);

/// Reads the slices in a folder, in natural order, and stacks them along a new first axis.
Dataset readFolder(const std::string& path, const ReadOptions& options, const Progress& progress);

} // namespace fftscope::io
