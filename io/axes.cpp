#include "io/axes.h"

#include "io/header_text.h"

#include <algorithm>
#include <cmath>

namespace fftscope::io {

std::optional<Spacing> spacingFrom(std::optional<double> step, std::string_view unit) {
    constexpr std::string_view notUnits =
        "||pixel|pixels|pix|px|1/pixel|1/px|<undefined>|undefined|unknown|none|a.u.|au|index|";
    constexpr std::size_t longestUnit = 24;
    const std::string canonical = canonicalUnit(trimmed(unit.substr(0, unit.find('\0'))));
    const bool printable = std::ranges::none_of(canonical, [](unsigned char letter) { return letter < ' '; });
    if (!step || !std::isnormal(*step) || canonical.size() > longestUnit || !printable ||
        notUnits.find('|' + lowerCase(canonical) + '|') != std::string_view::npos)
        return std::nullopt;
    return Spacing{std::abs(*step), canonical};
}

std::optional<Spacing> spacingFromMetres(std::optional<double> metres) {
    const bool tiny = metres.value_or(0) < 1e-7;
    return spacingFrom(metres.value_or(0) * (tiny ? 1e9 : 1e6), tiny ? "nm" : "um");
}

bool isTime(const std::optional<Spacing>& spacing) {
    return spacing && unitRatio(spacing->unit, "s");
}

Shape shapeOf(const std::vector<Axis>& axes) {
    Shape shape;
    for (const Axis& axis : axes)
        shape.push_back(axis.length);
    return shape;
}

void setAxes(Dataset& dataset, const std::vector<Axis>& axes) {
    dataset.values = dataset.values.reshaped(shapeOf(axes));
    dataset.calibration = {};
    dataset.stackAxes.clear();
    const auto longAxes = std::ranges::count_if(axes, [](const Axis& axis) { return axis.length > 1; });
    for (int i = 0; i < std::ssize(axes); ++i) {
        dataset.calibration.axes.push_back(axes[i].spacing);
        if (axes[i].spacing)
            dataset.calibration.origin = Calibration::Origin::Header;
        if (axes[i].stack || (isTime(axes[i].spacing) && longAxes > 2))
            dataset.stackAxes.push_back(i);
    }
    if (dataset.calibration.origin == Calibration::Origin::None)
        dataset.calibration = {};
    if (dataset.stackAxes.size() == axes.size())
        dataset.stackAxes.clear();
}

void dropUnitAxes(Dataset& dataset) {
    std::vector<Axis> axes;
    for (int i = 0; i < dataset.values.rank(); ++i)
        if (const Index length = dataset.values.shape()[i]; length != 1)
            axes.push_back({length, dataset.calibration.along(i), contains(dataset.stackAxes, i)});
    axes.resize(std::max<std::size_t>(axes.size(), 1));
    setAxes(dataset, axes);
}

} // namespace fftscope::io
