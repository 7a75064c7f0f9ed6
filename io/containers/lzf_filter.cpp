#include "io/containers/lzf_filter.h"

#include "io/containers/hdf5_object.h"

extern "C" {
#include <lzf.h>
}

namespace fftscope::io {
namespace {

/// Replaces `*buffer` and returns its length, or 0 on failure. h5py's third parameter is a chunk's size.
std::size_t unpack(unsigned flags, std::size_t parameterCount, const unsigned* parameters, std::size_t bytes,
                   std::size_t* capacity, void** buffer) {
    if ((flags & H5Z_FLAG_REVERSE) == 0 || parameterCount < 3)
        return 0;
    const unsigned room = parameters[2] + 4; // A checksum may follow the values.
    void* chunk = H5allocate_memory(room, false);
    const std::size_t length = chunk != nullptr ? lzf_decompress(*buffer, bytes, chunk, room) : 0;
    const bool whole = length > 0 && length >= parameters[2];
    if (whole) {
        std::swap(*buffer, chunk);
        *capacity = room;
    }
    H5free_memory(chunk);
    return whole ? length : 0;
}

} // namespace

void registerLzfFilter() {
    static const H5Z_class2_t filter{H5Z_CLASS_T_VERS, 32000, 0, 1, "lzf", nullptr, nullptr, unpack};
    checked(H5Zregister(&filter));
}

} // namespace fftscope::io
