#pragma once

namespace fftscope::io {

/// Teaches HDF5 to read h5py's `compression="lzf"`, which is not part of the library.
void registerLzfFilter();

} // namespace fftscope::io
