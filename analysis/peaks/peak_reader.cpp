#include "analysis/peaks/peak_reader.h"

#include <numbers>
#include <utility>

namespace fftscope {
namespace {

using std::numbers::pi;

/// Bins further from a peak than these change its height by under 0.05%, with a window and without.
constexpr Index taperedReach = 64;
constexpr Index plainReach = 512;
/// A real sinusoid's mirror image is taken away where its skirt has between these shares of the peak's
/// height. Less does not matter, and more cannot be told from the peak.
constexpr double faintestMirror = 7e-4;
constexpr double strongestMirror = 0.35;
constexpr int mirrorPasses = 5;
/// A slope or a bowl puts its peak under this many cycles across the data.
constexpr double slowestWave = 1.8;
/// Along a shorter axis, every frequency is a few cycles across it.
constexpr Index shortestAxisWithTrend = 16;
/// A peak may be a broad spot, whose surroundings lie further out by these factors.
constexpr std::array<Index, 3> strides{1, 3, 9};
/// Those surroundings must stay within half of the way to DC.
constexpr double distancePerStride = 15;

/// The transform of an axis of `n` bins, between the bins of a line of them. It holds for any window.
class Interpolation {
public:
    Interpolation() = default;
    Interpolation(std::vector<Complex128> line, Index n)
        : line_(std::move(line)), n_(static_cast<double>(n)) {
        for (Index k = 0, middle = std::ssize(line_) / 2; k < std::ssize(line_); ++k) {
            tangents_.push_back(std::tan(pi * static_cast<double>(middle - k) / n_));
            sum_ += line_[k];
        }
    }

    /// `offset` is from the middle of the line, and less than a bin.
    Complex128 at(double offset) const {
        if (std::abs(offset) < 1e-9)
            return line_[line_.size() / 2];
        // Each bin counts by cot(its angle + the offset's) + i. The addition theorem keeps calls out of a
        // loop that runs some ten million times in a search.
        const double shift = std::tan(pi * offset / n_);
        Complex128 weighted;
        for (std::size_t k = 0; k < line_.size(); ++k)
            weighted += line_[k] * ((1 - tangents_[k] * shift) / (tangents_[k] + shift));
        return (weighted + Complex128(0, 1) * sum_) * std::sin(pi * offset) *
               std::polar(1 / n_, -pi * offset);
    }

private:
    std::vector<Complex128> line_;
    double n_ = 1;
    std::vector<double> tangents_;
    Complex128 sum_;
};

template <class Function>
double goldenMaximum(Function function, double low, double high) {
    constexpr double inner = 2 - std::numbers::phi;
    double best = std::lerp(low, high, inner);
    double value = function(best);
    while (high - low > 1e-6) {
        const bool right = high - best > best - low;
        const double trial = std::lerp(best, right ? high : low, inner);
        if (const double tried = function(trial); tried > value) {
            (right ? low : high) = std::exchange(best, trial);
            value = tried;
        } else {
            (right ? high : low) = trial;
        }
    }
    return best;
}

} // namespace

PeakReader::PeakReader(const Analysis& analysis)
    : PeakReader(analysis.spectrum, analysis.settings, !isComplex(analysis.source->dataset().values.type()),
                 analysis.input.statistics.peak) {}

PeakReader::PeakReader(Field spectrum, Settings settings, bool real, double largestValue)
    : field_(std::move(spectrum)), settings_(std::move(settings)), real_(real),
      smallestAmplitude_(largestValue *
                         (precisionOf(field_.values.type()) == Precision::Single ? 2e-7 : 1e-14)) {
    field_.centred = field_.storedHalfOnly = false;
    field_.scale = 1;
    if (!field_.isSpectrum())
        throw Error("peaks are found in a forward transform");
    for (int axis = 0; axis < field_.rank(); ++axis) {
        windows_.emplace_back(settings_.preparation.window, field_.isFrequency(axis) ? extent(axis) : 1);
        boxes_.emplace_back(Window::None, field_.isFrequency(axis) ? extent(axis) : 1);
    }
}

Shape PeakReader::extents() const {
    Shape all = field_.lengths;
    for (const int axis : field_.frequencyAxes)
        all[axis] = extent(axis);
    return all;
}

bool PeakReader::isDc(const Shape& bin) const {
    return std::ranges::all_of(field_.frequencyAxes, [&](int axis) { return bin[axis] == 0; });
}

Shape PeakReader::opposite(Shape bin) const {
    for (const int axis : field_.frequencyAxes)
        bin[axis] = mirrorBin(bin[axis], field_.lengths[axis]);
    return bin;
}

Shape PeakReader::binOf(const std::vector<double>& cycles, Shape position) const {
    for (const int axis : field_.frequencyAxes)
        position[axis] = wrapped(std::lround(cycles[axis] * static_cast<double>(field_.lengths[axis])), axis);
    return position;
}

Index PeakReader::wrapped(Index bin, int axis) const {
    return (bin % field_.lengths[axis] + field_.lengths[axis]) % field_.lengths[axis];
}

double PeakReader::cyclesOf(Index bin, int axis) const {
    return static_cast<double>(signedBin(bin, field_.lengths[axis])) /
           static_cast<double>(field_.lengths[axis]);
}

double PeakReader::distanceFromDc(const std::vector<double>& cycles) const {
    std::vector<double> bins;
    for (const int axis : field_.frequencyAxes)
        bins.push_back(cycles[axis] * static_cast<double>(extent(axis)));
    return radiusOf(bins);
}

Shape PeakReader::strongestAround(const Shape& bin) const {
    const Shape block(field_.frequencyAxes.size(), 3);
    std::vector<Shape> bins{bin};
    for (Index number = 0; number < elementCount(block); ++number) {
        Shape other = bin;
        for (std::size_t i = 0; const Index step : positionOf(number, block)) {
            const int axis = field_.frequencyAxes[i++];
            other[axis] = wrapped(bin[axis] + step - 1, axis);
        }
        if (!isDc(other) || settings_.preparation.window != Window::None)
            bins.push_back(other);
    }
    const std::vector<Complex128> values = field_.at(bins);
    return bins[std::ranges::max_element(values, {}, [](Complex128 z) { return std::abs(z); }) -
                values.begin()];
}

std::vector<Complex128> PeakReader::read(const std::vector<Shape>& bins) const {
    std::vector<Complex128> values = field_.at(bins);
    for (std::size_t i = 0; i < bins.size() && settings_.preparation.centredOrigin; ++i)
        for (const int axis : field_.frequencyAxes)
            values[i] *= std::polar(1.0, -2 * pi * cyclesOf(bins[i][axis], axis) *
                                             static_cast<double>(centreOf(extent(axis))));
    return values;
}

std::vector<Complex128> PeakReader::lineThrough(const Shape& bin, int axis, Index reach) const {
    std::vector<Shape> bins(std::min(2 * reach + 1, field_.lengths[axis]), bin);
    for (Index k = 0; k < std::ssize(bins); ++k)
        bins[k][axis] = wrapped(bin[axis] + k - std::ssize(bins) / 2, axis);
    std::vector<Complex128> line = read(bins);

    // The mean can be far stronger than any peak, and between bins its sidelobes would pull on them.
    const Preparation& preparation = settings_.preparation;
    const Index skirt =
        preparation.window == Window::None ? 0 : (preparation.window == Window::BlackmanHarris ? 3 : 1);
    const auto inSkirt = [&](const Shape& other) {
        return std::ranges::all_of(field_.frequencyAxes, [&](int each) {
            return std::abs(signedBin(other[each], field_.lengths[each])) <= skirt;
        });
    };
    if (hasPhases() && !preparation.subtractMean && !inSkirt(bin))
        for (std::size_t k = 0; k < bins.size(); ++k)
            line[k] = inSkirt(bins[k]) ? 0 : line[k];
    return line;
}

PeakReader::Sinusoid PeakReader::fitWithPhases(const Shape& bin) const {
    const Axes& axes = field_.frequencyAxes;
    const bool selfMirrored = real_ && opposite(bin) == bin;
    const Index reach = (settings_.preparation.window == Window::None ? plainReach : taperedReach) *
                        settings_.preparation.padding;
    std::vector<Interpolation> lines(bin.size());
    Sinusoid fit{std::vector<double>(bin.size()), 0, std::vector<double>(bin.size())};
    for (const int axis : axes) {
        lines[axis] = {lineThrough(bin, axis, reach), field_.lengths[axis]};
        fit.cycles[axis] = cyclesOf(bin[axis], axis);
    }
    const bool losesMean =
        settings_.preparation.subtractMean ||
        (settings_.preparation.window == Window::None && settings_.preparation.padding == 1);
    const Complex128 stored = read({bin}).front();

    for (int pass = 0; pass < mirrorPasses; ++pass) {
        const Sinusoid before = fit;
        // A wave between bins has a mean of its own, which went with that of the data.
        Complex128 mean = losesMean ? 2.0 * before.amplitude : 0;
        for (const int axis : axes)
            mean *= boxes_[axis].at(-before.cycles[axis]) / boxes_[axis].sum();
        const auto mirrorAt = [&](int along, double shift) {
            Complex128 mirror = std::conj(before.amplitude);
            Complex128 lost = mean.real();
            for (std::size_t i = 0; i < axes.size() && pass > 0; ++i) {
                const double cycles = cyclesOf(bin[axes[i]], axes[i]) + (axes[i] == along ? shift : 0);
                mirror *= windows_[axes[i]].at(cycles + before.cycles[axes[i]]);
                lost *= windows_[axes[i]].at(cycles);
            }
            return mirror - lost;
        };
        const Complex128 centre = stored - mirrorAt(-1, 0);
        fit.amplitude = centre;
        double mirrorShare = 1;
        for (const int axis : axes) {
            const auto n = static_cast<double>(field_.lengths[axis]);
            const auto valueAt = [&](double offset) {
                return lines[axis].at(offset) - mirrorAt(axis, offset / n);
            };
            double offset =
                n < 4 || selfMirrored
                    ? 0
                    : goldenMaximum([&](double trial) { return std::abs(valueAt(trial)); }, -0.75, 0.75);
            // A true peak is at most π/2 above its nearest bin. More is a sidelobe of something else.
            if (std::abs(valueAt(offset)) > 1.7 * std::abs(centre))
                offset = 0;
            const Complex128 top = valueAt(offset);
            fit.cycles[axis] = cyclesOf(bin[axis], axis) + offset / n;
            fit.tops[axis] = std::abs(top);
            fit.amplitude *= top / centre / windows_[axis].sum();
            // The skirt pulls through its slope even where it passes through zero.
            mirrorShare *= std::max(std::abs(windows_[axis].at(2 * fit.cycles[axis])),
                                    std::abs(windows_[axis].at(2 * fit.cycles[axis] + 0.5 / n))) /
                           windows_[axis].sum();
        }
        if (!real_ || mirrorShare < faintestMirror || mirrorShare > strongestMirror)
            break;
    }
    fit.amplitude *= selfMirrored ? 0.5 : 1;
    return fit;
}

PeakReader::Sinusoid PeakReader::fitWithoutPhases(const Shape& bin) const {
    const bool selfMirrored = real_ && opposite(bin) == bin;
    const double height = std::abs(field_.at(bin));
    Sinusoid fit{std::vector<double>(bin.size()), height * (selfMirrored ? 0.5 : 1),
                 std::vector<double>(bin.size(), height)};
    for (const int axis : field_.frequencyAxes) {
        fit.cycles[axis] = cyclesOf(bin[axis], axis);
        if (field_.lengths[axis] >= 4 && !selfMirrored) {
            // Without phases, a Gaussian through three bins is the best there is.
            const std::vector<Complex128> line = lineThrough(bin, axis, 1);
            const auto level = [&](Index step) { return std::log(std::abs(line[1 + step])); };
            const double offset = (level(-1) - level(1)) / (2 * (level(-1) - 2 * level(0) + level(1)));
            if (std::abs(offset) <= 0.5) {
                fit.cycles[axis] += offset / static_cast<double>(field_.lengths[axis]);
                fit.tops[axis] = std::exp(level(0) - offset * (level(-1) - level(1)) / 4);
            }
        }
        fit.amplitude *= fit.tops[axis] / height / windows_[axis].sum();
    }
    return fit;
}

Peak PeakReader::refine(const Shape& bin) const {
    const Sinusoid fit = hasPhases() ? fitWithPhases(bin) : fitWithoutPhases(bin);
    const std::optional<Region>& region = settings_.preparation.region;
    Peak peak{fit.cycles,
              std::abs(fit.amplitude) * (real_ ? 2 : 1),
              {.region = region, .frame = frameAt(bin, field_.frequencyAxes, region)}};
    for (double& cycles : peak.cycles)
        cycles = std::remainder(cycles, 1.0);

    const Surroundings near = surroundingsOf(bin, fit, 1);
    const double distance = distanceFromDc(peak.cycles);
    const bool standsOut = std::ranges::any_of(strides, [&](Index stride) {
        return stride == 1 ? near.peakStandsOut
                           : distance >= distancePerStride * static_cast<double>(stride) &&
                                 surroundingsOf(bin, fit, stride).peakStandsOut;
    });
    const bool slow = distance < slowestWave &&
                      std::ranges::all_of(
                          field_.frequencyAxes,
                          [&](int axis) { return bin[axis] == 0 || extent(axis) >= shortestAxisWithTrend; });
    const bool rounding = !settings_.flatten && peak.amplitude <= smallestAmplitude_;
    peak.standing = rounding || !(slow || standsOut) ? Peak::Standing::Noise
                                                     : (slow ? Peak::Standing::Trend : Peak::Standing::Clear);

    if (hasPhases() && std::isfinite(near.noise)) {
        peak.purity = near.purity;
        peak.errors.resize(bin.size());
        double gain = 1;
        // Between the bins of several axes at once, the amplitude rests on lines that pass beside the summit.
        const double height = std::abs(field_.at(bin));
        // What the interpolation itself leaves on data without noise, in bins and of the amplitude.
        constexpr double methodError = 1e-5;
        double product = 1;
        double sum = 0;
        for (const int axis : field_.frequencyAxes) {
            gain *= windows_[axis].sum();
            const double rise = std::max(0.0, std::pow(fit.tops[axis] / height, 2) - 1);
            product *= 1 + rise;
            sum += rise;
            if (extent(axis) > 1)
                peak.errors[axis] =
                    std::hypot(windows_[axis].frequencyNoise() * std::sqrt(near.noise) / fit.tops[axis],
                               methodError / static_cast<double>(extent(axis)));
        }
        peak.amplitudeError = std::hypot(std::sqrt((product - sum) * near.noise / 2) / gain * (real_ ? 2 : 1),
                                         methodError * peak.amplitude);
    }
    if (settings_.flatten)
        peak.amplitude = NAN;
    return peak;
}

} // namespace fftscope
