#include "analysis/peaks/peaks.h"

#include "analysis/peaks/peak_reader.h"
#include "core/display/display.h"

#include <numbers>
#include <queue>

namespace fftscope {
namespace {

/// Turns a real signal's peak to the side whose first non-zero frequency is positive.
Peak canonical(Peak peak, const Shape& lengths) {
    for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
        // Refinement is not exact, and a hair's breadth must not turn 0° into 180°.
        if (std::abs(peak.cycles[axis] * static_cast<double>(lengths[axis])) < 2e-3)
            peak.cycles[axis] = 0;
    }
    if (const auto first = std::ranges::find_if(peak.cycles, [](double f) { return f != 0; });
        first != peak.cycles.end() && *first < 0)
        for (double& cycles : peak.cycles)
            cycles = 0.0 - cycles;
    return peak;
}

/// For each element of a spectrum of several frames, whether no other frame is stronger in that bin.
std::vector<bool> strongestOfFrames(const Array& values, const Axes& axes) {
    Shape counts = values.shape();
    Shape frame(counts.size(), 1);
    for (const int axis : axes)
        std::swap(counts[axis], frame[axis]);
    const auto offsetsOf = [&](const Shape& box) {
        std::vector<Index> offsets(elementCount(box));
        for (Index i = 0; i < std::ssize(offsets); ++i)
            offsets[i] = flatIndex(positionOf(i, box), values.shape());
        return offsets;
    };
    const std::vector<Index> starts = offsetsOf(counts);
    std::vector<bool> strongest(values.size());
    for (const Index bin : offsetsOf(frame))
        strongest[bin + std::ranges::max(starts, {}, [&](Index start) {
                      return std::norm(values.at(start + bin));
                  })] = true;
    return strongest;
}

/// Whether two frames show one peak.
bool isRepeat(const Peak& a, const Peak& b, const Field& field) {
    return a.subject != b.subject && std::ranges::max(binsApart(a.cycles, b.cycles, field.lengths)) < 1;
}

/// Whether a peak may be only a ripple on the skirt of a stronger one. Such a ripple stands far over the
/// noise further out, but hardly over its neighbours.
bool isSideLobe(const Peak& peak, const Peak& stronger, const PeakReader& reader) {
    constexpr double ownDeviations = 5;
    // A wave with hard edges leaks 1/(π·distance·share) along each axis, if it fills that share of the data.
    constexpr double leastShare = 0.25;
    if (!(peak.amplitude < ownDeviations * peak.amplitudeError) || peak.subject != stronger.subject)
        return false;
    const auto leakFrom = [&](double side) {
        double leak = stronger.amplitude;
        for (const double bins : binsApart(peak.cycles, stronger.cycles, reader.extents(), side))
            leak /= std::max(1.0, std::numbers::pi * bins * leastShare);
        return leak;
    };
    return peak.amplitude < std::max(leakFrom(1), reader.isReal() ? leakFrom(-1) : 0);
}

} // namespace

std::vector<double> Peak::frequency(const Field& spectrum, const Frequencies& frequencies) const {
    std::vector<double> result(spectrum.rank());
    for (std::size_t axis = 0; axis < std::min(result.size(), cycles.size()); ++axis)
        result[axis] = cycles[axis] * static_cast<double>(spectrum.lengths[axis]) * frequencies.steps[axis];
    return result;
}

std::vector<double> binsApart(const std::vector<double>& a, const std::vector<double>& b,
                              const Shape& lengths, double side) {
    std::vector<double> bins(lengths.size());
    for (std::size_t axis = 0; axis < bins.size(); ++axis)
        bins[axis] =
            std::abs(std::remainder(a[axis] - side * b[axis], 1.0)) * static_cast<double>(lengths[axis]);
    return bins;
}

std::vector<Peak> findPeaks(const PeakReader& reader, Index count, const std::optional<Shape>& slice) {
    const Field& field = reader.field();
    const Array values = field.device().download(field.values);
    const auto isWanted = [&](const Shape& bin) {
        for (int axis = 0; slice && axis < field.rank(); ++axis)
            if (!field.isFrequency(axis) && bin[axis] != (*slice)[axis])
                return false;
        const Shape mirror = reader.opposite(bin);
        const int last = field.frequencyAxes.back();
        const bool mirrorComesFirst = reader.isReal() && mirror[last] < values.shape()[last] && mirror < bin;
        return !reader.isDc(bin) && !mirrorComesFirst && reader.strongestAround(bin) == bin;
    };

    // A peak between bins reads low, so more are refined than were asked for.
    using Candidate = std::pair<double, Index>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> best;
    const double gain = field.measure(Quantity::Power).gain;
    const auto powerAt = [&](Index i) { return std::norm(values.at(i) * gain); };
    // On a smooth spectrum nearly every bin is a candidate, and this settles most without asking the device.
    const Index rowLength = field.isFrequency(field.rank() - 1) ? values.shape().back() : 1;
    const auto losesInItsRow = [&](Index i, double power) {
        const Index x = i % rowLength;
        return (x > 1 && powerAt(i - 1) > power) || (x + 1 < rowLength && powerAt(i + 1) > power);
    };
    const bool acrossFrames = !slice && std::ssize(field.frequencyAxes) < field.rank();
    const std::vector<bool> eligible =
        acrossFrames ? strongestOfFrames(values, field.frequencyAxes) : std::vector<bool>();
    for (Index i = 0; i < values.size(); ++i) {
        const double power = acrossFrames && !eligible[i] ? 0 : powerAt(i);
        if (power > (std::ssize(best) < 2 * count + 8 ? 0 : best.top().first) && !losesInItsRow(i, power) &&
            isWanted(positionOf(i, values.shape())))
            best.emplace(power, i);
        if (std::ssize(best) > 2 * count + 8)
            best.pop();
    }

    std::vector<Peak> peaks;
    for (; !best.empty(); best.pop()) {
        const Peak peak = reader.refine(positionOf(best.top().second, values.shape()));
        peaks.push_back(reader.isReal() ? canonical(peak, field.lengths) : peak);
    }
    std::ranges::reverse(peaks);
    if (std::ranges::none_of(peaks, [](const Peak& peak) { return std::isnan(peak.amplitude); }))
        std::ranges::stable_sort(peaks, std::greater(), &Peak::amplitude);
    for (auto peak = peaks.begin(); acrossFrames && peak != peaks.end();) {
        const auto isSame = [&](const Peak& stronger) { return isRepeat(*peak, stronger, field); };
        peak = std::any_of(peaks.begin(), peak, isSame) ? peaks.erase(peak) : peak + 1;
    }
    for (auto peak = peaks.begin(); peak != peaks.end(); ++peak)
        if (peak->isClear() && std::any_of(peaks.begin(), peak, [&](const Peak& stronger) {
                return stronger.isClear() && isSideLobe(*peak, stronger, reader);
            }))
            peak->standing = Peak::Standing::Noise;
    const auto afterClear = std::find_if(peaks.rbegin(), peaks.rend(), std::mem_fn(&Peak::isClear)).base();
    std::stable_partition(peaks.begin(), afterClear,
                          [](const Peak& peak) { return peak.standing != Peak::Standing::Trend; });
    peaks.resize(std::min(std::ssize(peaks), count));
    return peaks;
}

std::vector<Peak> findPeaks(const Analysis& analysis, Index count, const std::optional<Shape>& slice) {
    return findPeaks(PeakReader(analysis), count, slice);
}

std::optional<Peak> snapToPeak(const Analysis& analysis, const Shape& position, int rowAxis, int columnAxis,
                               Index reach) {
    const Field& shown = analysis.spectrum;
    const PeakReader reader(analysis);
    const auto spanOf = [&](int axis) {
        const Index first = axis < 0 ? 0 : std::max<Index>(0, position[axis] - reach);
        return std::pair(first,
                         axis < 0 ? 1 : std::min(shown.shape()[axis], position[axis] + reach + 1) - first);
    };
    const auto [top, rows] = spanOf(rowAxis);
    const auto [left, columns] = spanOf(columnAxis);
    const Array powers =
        View{shown,
             Quantity::Power,
             {rowAxis, columnAxis, position},
             {static_cast<double>(left), static_cast<double>(top), static_cast<double>(columns),
              static_cast<double>(rows), static_cast<int>(columns), static_cast<int>(rows)}}
            .render();

    Shape bin;
    float strongest = 0;
    for (Index i = 0; i < powers.size(); ++i) {
        Shape here = position;
        here[columnAxis] = left + i % columns;
        if (rowAxis >= 0)
            here[rowAxis] = top + i / columns;
        for (int axis = 0; axis < shown.rank(); ++axis)
            here[axis] = shown.isCentred(axis) ? binAtCentred(here[axis], shown.lengths[axis]) : here[axis];
        if (const float power = powers.values<Texel>()[i].value; power > strongest && !reader.isDc(here)) {
            strongest = power;
            bin = here;
        }
    }
    if (bin.empty())
        return std::nullopt;
    for (Shape next = reader.strongestAround(bin); next != bin; next = reader.strongestAround(bin))
        bin = next;
    if (reader.isDc(bin))
        return std::nullopt;
    const Peak peak = reader.refine(bin);
    return peak.isClear() ? std::optional(peak) : std::nullopt;
}

} // namespace fftscope
