#include "core/profile.h"

#include "core/error.h"
#include "core/layout.h"

#include <algorithm>
#include <numbers>

namespace fftscope {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

double ringWidth(const Frequencies& frequencies) {
    if (frequencies.resolution() == 0)
        throw Error("a spectrum of one bin has no profile");
    return frequencies.resolution();
}

/// A line fitted to the neighbours of each point under a Gaussian. Unlike a moving mean, it follows a
/// slope right to the ends. Points without a value are filled in.
std::vector<double> smoothed(const std::vector<std::optional<double>>& values, double width) {
    std::vector<double> result(values.size());
    const auto reach = static_cast<Index>(3 * width);
    const Index stride = std::max<Index>(1, reach / 200);
    for (Index i = 0; i < std::ssize(values); ++i) {
        // Near DC the background falls steeply, so the neighbourhood narrows.
        const double sigma = std::min(width, 1 + 0.35 * static_cast<double>(i));
        double w = 0, wx = 0, wxx = 0, wy = 0, wxy = 0;
        for (Index j = std::max(i % stride, i - reach / stride * stride);
             j < std::min(std::ssize(values), i + reach + 1); j += stride)
            if (values[j]) {
                const auto x = static_cast<double>(j - i);
                const double weight = std::exp(-x * x / (2 * sigma * sigma));
                w += weight;
                wx += weight * x;
                wxx += weight * x * x;
                wy += weight * *values[j];
                wxy += weight * x * *values[j];
            }
        const double determinant = w * wxx - wx * wx;
        if (w > 0)
            result[i] = determinant > 1e-6 * w * w ? (wxx * wy - wx * wxy) / determinant : wy / w;
    }
    return result;
}

} // namespace

Sector Directions::sector(int rank) const {
    return {kernelAxis(rowAxis, rank), kernelAxis(columnAxis, rank), angle * radiansPerDegree,
            width / 2 * radiansPerDegree};
}

Profile radialProfile(const Field& spectrum, const std::optional<Directions>& within) {
    const Frequencies frequencies(spectrum);
    const double step = ringWidth(frequencies);
    const auto rings = static_cast<Index>(frequencies.nyquist / step + 1e-9) + 1;
    const auto sums =
        spectrum.device().ringSums(spectrum.values, frequencies.grid(spectrum),
                                   within ? within->sector(spectrum.rank()) : Sector{}, step, rings);
    Profile profile{.unit = frequencies.unit};
    for (Index ring = 0; ring < rings; ++ring)
        if (sums[ring].im > 0) {
            profile.frequency.push_back(static_cast<double>(ring) * step);
            profile.power.push_back(sums[ring].re / sums[ring].im * spectrum.scale * spectrum.scale);
        }
    return profile;
}

Profile lineProfile(const Field& spectrum, const Directions& along, const Shape& position) {
    Field natural = spectrum;
    natural.centred = natural.storedHalfOnly = false;
    const Frequencies frequencies(natural);
    const double step = ringWidth(frequencies);
    Profile profile{.unit = frequencies.unit};
    std::vector<Shape> corners;
    std::vector<double> weights;
    for (Index point = 0; point * step <= frequencies.nyquist * (1 + 1e-9); ++point) {
        const double radius = profile.frequency.emplace_back(point * step);
        const double y =
            frequencies.positionOf(natural, along.rowAxis, radius * std::sin(along.angle * radiansPerDegree));
        const double x = frequencies.positionOf(natural, along.columnAxis,
                                                radius * std::cos(along.angle * radiansPerDegree));
        for (const double row : {std::floor(y), std::floor(y) + 1})
            for (const double column : {std::floor(x), std::floor(x) + 1}) {
                Shape& corner = corners.emplace_back(spectrum.binAt(position));
                corner[along.rowAxis] = static_cast<Index>(row);
                corner[along.columnAxis] = static_cast<Index>(column);
                for (int axis = 0; axis < natural.rank(); ++axis)
                    corner[axis] = (corner[axis] + natural.lengths[axis]) % natural.lengths[axis];
                weights.push_back((1 - std::abs(row - y)) * (1 - std::abs(column - x)));
            }
    }
    const std::vector<Complex128> values = natural.at(corners);
    profile.power.resize(profile.frequency.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        profile.power[i / 4] += weights[i] * std::norm(values[i]);
    return profile;
}

Field flattened(const Field& spectrum) {
    const Frequencies frequencies(spectrum);
    const double step = ringWidth(frequencies);
    std::vector<double> corner = frequencies.steps;
    for (int axis = 0; axis < spectrum.rank(); ++axis)
        corner[axis] *= static_cast<double>(spectrum.lengths[axis]) / 2;
    const auto rings = static_cast<Index>(radiusOf(corner) / step) + 2;
    const FrequencyGrid grid = frequencies.grid(spectrum);
    const auto sums = spectrum.device().ringSums(spectrum.values, grid, {}, step, rings);

    std::vector<std::optional<double>> logPower(rings);
    for (Index ring = 1; ring < rings; ++ring)
        if (sums[ring].re > 0)
            logPower[ring] = std::log(sums[ring].re / sums[ring].im);
    std::vector<double> gains = smoothed(logPower, std::max(2.0, 0.08 * frequencies.nyquist / step));
    for (double& gain : gains)
        gain = std::exp(-gain / 2);

    Field result = spectrum.withValues(spectrum.device().applyRadialGain(spectrum.values, grid, gains, step));
    result.scale = 1;
    return result;
}

} // namespace fftscope
