#pragma once

#include "analysis/peaks/subject.h"
#include "core/spectrum/frequencies.h"
#include "core/spectrum/pipeline.h"

namespace fftscope {

class PeakReader;

struct Peak {
    enum class Standing {
        /// Higher than the noise and the streaks around it could be by chance.
        Clear,
        Noise,
        /// Under two cycles across the data, which is where a gradient or uneven lighting has its peak.
        Trend,
    };

    /// Cycles per sample along each axis of the field, so that it outlasts a new region or calibration.
    std::vector<double> cycles;
    /// The sinusoid's, in the data's units. NaN in a flattened spectrum.
    double amplitude = 0;
    /// The spectrum tells the region and the frame. Whoever read the data adds the channel and the edition.
    Subject subject;
    /// One sigma of `cycles`, from the noise around the peak. Empty where the spectrum has no phases.
    std::vector<double> errors;
    double amplitudeError = NAN;
    Standing standing = Standing::Clear;
    /// The share of the power in and next to the peak that a single steady sinusoid explains.
    double purity = NAN;

    bool isClear() const { return standing == Standing::Clear; }
    /// In the unit of `frequencies`.
    std::vector<double> frequency(const Field& spectrum, const Frequencies& frequencies) const;
};

/// How many bins lie between two frequencies along each axis, the short way round. `a` and `b` are in cycles
/// per sample. A `side` of -1 takes the mirror image of `b`.
std::vector<double> binsApart(const std::vector<double>& a, const std::vector<double>& b,
                              const Shape& lengths, double side = 1);

/// The strongest local maxima but DC, refined below one bin, strongest first. Of real data's mirror pairs
/// it gives the one whose first non-zero frequency is positive. `slice`, a position, confines the search
/// along axes that are not transformed; without it, each peak comes from the frame where it is strongest.
/// A trend comes after every clear peak.
std::vector<Peak> findPeaks(const Analysis& analysis, Index count, const std::optional<Shape>& slice = {});
std::vector<Peak> findPeaks(const PeakReader& reader, Index count, const std::optional<Shape>& slice = {});

/// Those of the strongest peaks that a person would call spots: clear of DC and of stronger peaks, and well
/// above the noise and the streaks around them. There may be fewer than `count`.
std::vector<Peak> findSpots(const Analysis& analysis, Index count, const std::optional<Shape>& slice = {});

/// The peak that the strongest bin within `reach` cells of a position belongs to, in the plane of two
/// axes. Nothing if no clear peak is there.
std::optional<Peak> snapToPeak(const Analysis& analysis, const Shape& position, int rowAxis, int columnAxis,
                               Index reach);

/// One sigma of what is derived from a peak's frequency. NaN where the peak has no errors.
struct PeakErrors {
    /// In the unit of the spectrum's Frequencies, and its reciprocal.
    double frequency = NAN;
    double period = NAN;
    double angleDegrees = NAN;

    PeakErrors(const Peak& peak, const Field& spectrum);
};

/// Periods, angles, amplitudes, frequencies, each peak's ratio and angle to the first, and then the errors.
struct PeakTable {
    std::vector<std::string> headings;
    std::vector<std::vector<double>> rows;

    PeakTable(const std::vector<Peak>& peaks, const Field& spectrum);
};

/// atan2 of the last two transformed axes' frequencies, in [0, 180).
double angleOf(const std::vector<double>& frequency, const Axes& axes);

} // namespace fftscope
