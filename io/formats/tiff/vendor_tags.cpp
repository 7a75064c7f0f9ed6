#include "io/byte_order.h"
#include "io/formats/tiff/series.h"
#include "io/header_text.h"

namespace fftscope::io {
namespace {

/// Along z, y and x.
using Spacings = std::array<std::optional<Spacing>, 3>;

Spacings digitalMicrograph(const TiffFile& tiff) {
    const auto along = [&](ttag_t unitTag, ttag_t scaleTag) -> std::optional<Spacing> {
        const std::string_view scale = tiff.privateField(scaleTag, TIFF_DOUBLE);
        const std::string_view unit = tiff.privateField(unitTag, TIFF_ASCII);
        if (scale.size() != sizeof(double))
            return std::nullopt;
        return spacingFrom(load<double>(scale.data()), unit.starts_with("\xb5m") ? "um" : unit);
    };
    return {std::nullopt, along(65004, 65010), along(65003, 65009)};
}

Spacings thermoFisher(const TiffFile& tiff) {
    const std::string_view text = tiff.privateField(34682, TIFF_ASCII);
    return {std::nullopt, spacingFromMetres(parseNumber(settingIn(text, "PixelHeight"))),
            spacingFromMetres(parseNumber(settingIn(text, "PixelWidth")))};
}

Spacings zeissElectron(const TiffFile& tiff) {
    std::string_view text = tiff.privateField(34118, TIFF_ASCII);
    text = text.empty() ? tiff.privateField(34118, TIFF_BYTE) : text;
    const auto words = split(settingIn(text, "Image Pixel Size"), ' ');
    if (words.size() != 2)
        return {};
    const auto spacing = spacingFrom(parseNumber(words[0]), words[1] == "\xb5m" ? "um" : words[1]);
    return {std::nullopt, spacing, spacing};
}

Spacings zeissConfocal(const TiffFile& tiff) {
    const std::string_view info = tiff.privateField(34412, TIFF_BYTE);
    if (info.size() < 64)
        return {};
    const auto at = [&](std::size_t offset) { return spacingFrom(load<double>(&info[offset]) * 1e6, "um"); };
    return {at(56), at(48), at(40)};
}

Spacings fineResolution(const TiffFile& tiff) {
    constexpr double finestPrint = 1000; // Pixels a centimetre: just over 2400 dpi.
    const double x = tiff.field<float>(TIFFTAG_XRESOLUTION);
    const double y = tiff.field<float>(TIFFTAG_YRESOLUTION);
    if (tiff.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT) != RESUNIT_CENTIMETER ||
        std::min(x, y) <= finestPrint)
        return {};
    return {std::nullopt, spacingFrom(1e4 / y, "um"), spacingFrom(1e4 / x, "um")};
}

} // namespace

void calibrateFromTags(const TiffFile& tiff, std::vector<Axis>& axes) {
    for (const auto vendor : {digitalMicrograph, thermoFisher, zeissElectron, zeissConfocal, fineResolution})
        if (const Spacings spacings = vendor(tiff); spacings.back()) {
            for (std::size_t i = 1; i <= std::min(axes.size(), spacings.size()); ++i)
                axes[axes.size() - i].spacing = spacings.at(spacings.size() - i);
            return;
        }
}

} // namespace fftscope::io
