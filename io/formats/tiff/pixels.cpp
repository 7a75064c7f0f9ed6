#include "io/formats/tiff/pixels.h"

#include "io/byte_order.h"
#include "io/dense.h"
#include "io/parallel.h"

namespace fftscope::io {
namespace {

/// Sample `index` of a row of samples that are not as wide as any type.
std::int64_t packedSample(const std::uint8_t* row, Index index, const PageLayout& layout) {
    const int bits = layout.bits;
    std::uint64_t value = 0;
    if (bits == 24) { // libtiff has put these in the machine's order.
        std::memcpy(&value, row + 3 * index, 3);
    } else {
        const Index end = (index + 1) * bits;
        for (Index byte = index * bits / 8; byte < (end + 7) / 8; ++byte)
            value = value << 8U | row[byte];
        value >>= (8 - end % 8) % 8;
    }
    value <<= 64 - bits;
    return layout.sampleFormat == SAMPLEFORMAT_INT ? static_cast<std::int64_t>(value) >> (64 - bits)
                                                   : static_cast<std::int64_t>(value >> (64 - bits));
}

/// Decodes the strips or tiles of the current page.
class PageDecoder {
public:
    PageDecoder(const TiffFile& tiff, const PageLayout& layout, std::byte* pixels)
        : tiff_(tiff), layout_(layout), pixels_(pixels), size_(sizeOf(*layout.type())),
          tiled_(TIFFIsTiled(tiff.get()) != 0),
          samples_(tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? 1
                                                                                            : layout.samples),
          width_(tiled_ ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : layout.width),
          height_(tiled_ ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
                         : std::min<Index>(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), layout.height)) {
        tiff.check(width_ > 0 && height_ > 0);
        if (tiff.field<std::uint32_t>(TIFFTAG_IMAGEDEPTH, 1) > 1)
            throw Error(
                "TIFF pages with a depth of their own are not supported; save one page for each slice");
        if (layout.photometric != PHOTOMETRIC_YCBCR)
            return;
        converted_ = tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION) != COMPRESSION_JPEG || samples_ == 1;
        if (!converted_)
            tiff.check(TIFFSetField(tiff.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB) == 1);
    }

    void decode(Index block) {
        if (converted_) {
            if (block == 0)
                decodeAsRgb();
            return;
        }
        const Index across = (layout_.width + width_ - 1) / width_;
        const Index down = (layout_.height + height_ - 1) / height_;
        const Index left = block % across * width_;
        const Index top = block / across % down * height_;
        const Index plane = block / across / down;
        tiff_.check((plane + 1) * samples_ <= layout_.samples);
        const Index rows = std::min(height_, layout_.height - top);
        const Index rowBytes = (width_ * samples_ * layout_.bits + 7) / 8;
        const Index bytes = elementCount({tiled_ ? height_ : rows, rowBytes});
        std::byte* corner = pixels_ + ((top * layout_.width + left) * layout_.samples + plane) * size_;
        const bool inPlace = !tiled_ && samples_ == layout_.samples && layout_.bits == 8 * size_;
        if (!inPlace && buffer_.size() < bytes)
            buffer_ = Array({bytes}, DType::UInt8);
        const auto read = tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        tiff_.check(read(tiff_.get(), block, inPlace ? corner : buffer_.data(), bytes) == bytes);
        for (Index row = 0; !inPlace && row < rows; ++row)
            placeRow(&buffer_.values<std::uint8_t>()[row * rowBytes],
                     std::min(width_, layout_.width - left) * samples_,
                     corner + row * layout_.width * layout_.samples * size_);
    }

private:
    void placeRow(const std::uint8_t* row, Index count, std::byte* to) const {
        const Index step = size_ * (layout_.samples / samples_);
        if (layout_.bits != 8 * size_) {
            for (Index i = 0; i < count; ++i) {
                const std::int64_t value = packedSample(row, i, layout_);
                std::memcpy(to + i * step, &value, size_);
            }
        } else if (step == size_) {
            std::memcpy(to, row, count * size_);
        } else {
            for (Index i = 0; i < count; ++i)
                std::memcpy(to + i * step, row + i * size_, size_);
        }
    }

    /// Subsampled YCbCr is only offered by libtiff's whole-page converter.
    void decodeAsRgb() {
        if (layout_.bits != 8 || layout_.samples != 3)
            throw Error("YCbCr TIFF is supported with three 8-bit samples only");
        Array rgba = allocateFor({layout_.height, layout_.width}, DType::UInt32);
        tiff_.check(TIFFReadRGBAImageOriented(tiff_.get(), layout_.width, layout_.height,
                                              rgba.values<std::uint32_t>().data(),
                                              tiff_.field<std::uint16_t>(TIFFTAG_ORIENTATION), 1) == 1);
        for (Index i = 0; i < rgba.size(); ++i)
            std::memcpy(pixels_ + 3 * i, rgba.data() + 4 * i, 3);
    }

    const TiffFile& tiff_;
    PageLayout layout_;
    std::byte* pixels_;
    Index size_;
    bool tiled_;
    /// Of one block.
    Index samples_, width_, height_;
    bool converted_ = false;
    Array buffer_;
};

} // namespace

Array decodePages(const Source& source, const std::vector<Page>& pages, const Progress& progress) {
    const PageLayout& layout = pages.front().layout;
    Array pixels =
        allocateFor({std::ssize(pages), layout.height, layout.width, layout.samples}, *layout.type());
    const Index pageBytes = pixels.bytes() / std::ssize(pages);
    std::vector<Index> firstBlock{0};
    for (const Page& page : pages)
        firstBlock.push_back(firstBlock.back() + page.blocks);

    // Each part opens its own handle, which a megabyte of pixels repays.
    const Index blocks = firstBlock.back();
    const Index parts = std::max<Index>(1, std::min({pixels.bytes() >> 20, blocks, Index{128}}));
    forEachPart(parts, true, progress, [&](Index part) {
        TiffFile tiff(source);
        const Index end = blocks * (part + 1) / parts;
        for (Index block = blocks * part / parts; block < end;) {
            const Index page = std::ranges::upper_bound(firstBlock, block) - firstBlock.begin() - 1;
            tiff.turnTo(pages[page]);
            PageDecoder decoder(tiff, layout, pixels.data() + page * pageBytes);
            for (; block < std::min(end, firstBlock[page + 1]); ++block) {
                progress.throwIfCancelled();
                decoder.decode(block - firstBlock[page]);
            }
        }
    });
    return pixels;
}

Array applyPalette(const TiffFile& tiff, const Array& indices, int bits) {
    std::array<const std::uint16_t*, 3> map{};
    tiff.check(TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &map[0], &map[1], &map[2]) == 1);
    // Entries should span 16 bits, but some programs write 8.
    const bool wide = std::ranges::any_of(map, [&](const std::uint16_t* levels) {
        return *std::max_element(levels, levels + (1 << bits)) > 255;
    });
    Shape shape = indices.shape();
    shape.back() = 3;
    Array rgb = allocateFor(shape, DType::UInt8);
    const auto out = rgb.values<std::uint8_t>();
    const int samples = static_cast<int>(indices.shape().back());
    for (Index i = 0; i < rgb.size() / 3; ++i) {
        const int index = bits > 8 ? indices.values<std::uint16_t>()[i * samples]
                                   : indices.values<std::uint8_t>()[i * samples];
        for (int channel = 0; channel < 3; ++channel)
            out[3 * i + channel] = map[channel][index] >> (wide ? 8 : 0);
    }
    return rgb;
}

} // namespace fftscope::io
