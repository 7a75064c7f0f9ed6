#pragma once

#include "io/source.h"

#include <memory>

struct gzFile_s;

namespace fftscope::io {

/// No deflate stream unpacks to more than this many times its size.
constexpr Index bestDeflateRatio = 1032;

/// The content of a gzip file. Reading backwards starts again from the beginning.
class GzipSource : public Source {
public:
    GzipSource(const std::string& path, Index packedSize);

    Index size() const override { return packedSize_ * bestDeflateRatio; }
    bool randomAccess() const override { return false; }
    Index readSome(Index offset, std::span<std::byte> into) const override;
    void finish() const override;

private:
    void check() const;

    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
    Index packedSize_;
};

/// Opens a file, or its content if it is gzipped.
std::unique_ptr<Source> openUnpacked(const std::string& path);

} // namespace fftscope::io
