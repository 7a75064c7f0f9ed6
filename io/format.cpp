#include "io/format.h"

#include "io/formats/formats.h"
#include "io/header_text.h"

#include <algorithm>
#include <array>

namespace fftscope::io {

std::span<const Format* const> formats() {
    static constexpr std::array all{&npyFormat};
    return all;
}

bool hasExtension(const Format& format, std::string_view path) {
    return std::ranges::count(split(format.extensions, ' '), extensionOf(path)) > 0;
}

} // namespace fftscope::io
