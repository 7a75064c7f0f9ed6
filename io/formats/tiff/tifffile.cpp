#include "io/formats/tiff/series.h"

#include <nlohmann/json.hpp>

namespace fftscope::io {

std::vector<Axis> tifffileAxes(std::string_view description, const std::vector<Page>& pages) {
    const auto json = nlohmann::json::parse(description, nullptr, false);
    if (!json.contains("shape") || !json["shape"].is_array())
        return {};
    std::vector<Axis> axes;
    for (const auto& length : json["shape"]) {
        if (!length.is_number_unsigned() || length < 1 || length > maxElements)
            return {};
        axes.push_back({length.get<Index>()});
    }
    const PageLayout& layout = pages.front().layout;
    Index rest = elementCount({layout.height, layout.width, layout.samples});
    for (; rest > 1 && !axes.empty() && rest % axes.back().length == 0; axes.pop_back())
        rest /= axes.back().length;
    const bool contiguous = pages.size() == 1 && json.contains("truncated") && json["truncated"] == true;
    const bool fits = rest == 1 && (contiguous || elementCount(shapeOf(axes)) == std::ssize(pages));
    return fits ? axes : std::vector<Axis>{};
}

} // namespace fftscope::io
