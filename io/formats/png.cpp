#include "io/channels.h"
#include "io/dense.h"
#include "io/formats/formats.h"
#include "io/gzip_source.h"

#include <fmt/core.h>
#include <png.h>

namespace fftscope::io {
namespace {

/// libpng keeps all its state in these two structures, so its callbacks may throw.
class Decoder {
public:
    explicit Decoder(const Source& source) : source_(source) {
        png = png_create_read_struct(
            PNG_LIBPNG_VER_STRING, nullptr,
            [](png_structp, const char* message) {
                throw Error(fmt::format("the PNG is damaged: {}", message));
            },
            [](png_structp, const char*) {});
        info = png_create_info_struct(png);
        if (info == nullptr) {
            png_destroy_read_struct(&png, nullptr, nullptr);
            throw std::bad_alloc();
        }
        png_set_read_fn(png, this, [](png_structp state, png_bytep into, std::size_t count) {
            auto& self = *static_cast<Decoder*>(png_get_io_ptr(state));
            self.source_.read(self.position_, std::as_writable_bytes(std::span(into, count)));
            self.position_ += static_cast<Index>(count);
        });
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }

    png_structp png = nullptr;
    png_infop info = nullptr;

private:
    const Source& source_;
    Index position_ = 0;
};

Dataset read(const Reading& reading) {
    const Decoder decoder(reading.source);
    png_structp png = decoder.png;
    png_infop info = decoder.info;
    png_read_info(png, info);
    const Index width = png_get_image_width(png, info);
    const Index height = png_get_image_height(png, info);
    const int bits = png_get_bit_depth(png, info);
    const int kind = png_get_color_type(png, info);
    reading.source.require(0, elementCount({height, width, png_get_channels(png, info)}) * bits / 8 /
                                  bestDeflateRatio);

    const bool palette = kind == PNG_COLOR_TYPE_PALETTE;
    Array pixels = allocateFor({height, width, palette ? 3 : png_get_channels(png, info)},
                               bits == 16 ? DType::UInt16 : DType::UInt8);
    if (palette) {
        png_set_palette_to_rgb(png);
        png_set_strip_alpha(png);
    }
    png_set_packing(png); // A byte for each small sample, with its value unscaled.
    png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const Index rowBytes = pixels.bytes() / height;
    if (static_cast<Index>(png_get_rowbytes(png, info)) != rowBytes)
        throw Error("this kind of PNG is not supported");
    for (Index row = 0; row < passes * height; ++row) {
        png_read_row(png, pixels.values<png_byte>().data() + row % height * rowBytes, nullptr);
        reading.progress.report(static_cast<double>(row) / static_cast<double>(passes * height));
    }
    png_read_end(png, nullptr);
    return fromChannels(pixels, true, reading.options);
}

} // namespace

const Format pngFormat{.name = "PNG",
                       .extensions = ".png",
                       .recognises = [](std::string_view head) { return head.starts_with("\x89PNG"); },
                       .read = read,
                       .streams = true};

} // namespace fftscope::io
