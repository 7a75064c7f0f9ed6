#pragma once

#include "io/format.h"

namespace fftscope::io {

/// What the module offers. These readers open `Reading::path` themselves.
struct ContainerReaders {
    Reader* npz;
    Reader* hdf5;
    /// MATLAB 7.3
    Reader* matlab;
};

/// Opens the module on first use, and checks that the file can be opened by its path.
const ContainerReaders& containerReaders(const Reading& reading);

Reader readNpz;
Reader readHdf5;
Reader readMatlabHdf5;

} // namespace fftscope::io
