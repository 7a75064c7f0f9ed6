#pragma once

#include "io/format.h"

namespace fftscope::io {

/// Runs a format's reader, and applies the conventions that all formats share.
Dataset readAs(const Format& format, const Reading& reading);

/// Finds the file's format by its content and reads it.
Dataset readFile(const std::string& path, const ReadOptions& options, const Progress& progress,
                 const Arrival& arrival = {});

/// Reads the slices in a folder, in natural order, and stacks them along a new first axis.
Dataset readFolder(const std::string& path, const ReadOptions& options, const Progress& progress);

} // namespace fftscope::io
