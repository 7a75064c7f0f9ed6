#pragma once

#include "analysis/peaks/peaks.h"
#include "analysis/peaks/window_response.h"

namespace fftscope {

/// A spectrum in stored order, with what measuring a peak needs to know about how it was made.
class PeakReader {
public:
    explicit PeakReader(const Analysis& analysis);
    /// `largestValue` is that of the data, whose rounding hides what is far smaller.
    PeakReader(Field spectrum, Settings settings, bool real, double largestValue);

    const Field& field() const { return field_; }
    bool isReal() const { return real_; }
    /// The number of samples along an axis, without the padding.
    Index extent(int axis) const { return field_.lengths[axis] / settings_.preparation.padding; }
    /// The same for all axes.
    Shape extents() const;
    bool isDc(const Shape& bin) const;
    Shape opposite(Shape bin) const;
    /// The bin nearest to a frequency, in the frame of `position`.
    Shape binOf(const std::vector<double>& cycles, Shape position) const;

    /// The strongest of a bin and those that touch it. Without a window, DC has no skirt and is no rival.
    Shape strongestAround(const Shape& bin) const;
    /// The peak whose strongest bin this is.
    Peak refine(const Shape& bin) const;

private:
    /// a·exp(2πi·cycles·j), and in real data its mirror image too.
    struct Sinusoid {
        std::vector<double> cycles;
        Complex128 amplitude;
        /// For each axis, the magnitude at the summit of the line that it was refined on.
        std::vector<double> tops;
    };
    /// What lies around a peak once its own sinusoid is taken away.
    struct Surroundings {
        /// The mean power of a bin. NaN if there are too few bins to tell.
        double noise = NAN;
        bool peakStandsOut = true;
        double purity = NAN;
    };

    Index wrapped(Index bin, int axis) const;
    /// The frequency of a bin in cycles per sample.
    double cyclesOf(Index bin, int axis) const;
    bool hasPhases() const { return settings_.keepsPhase() && isComplex(field_.values.type()); }
    /// The values, with the phases that they would have if the first sample were the origin.
    std::vector<Complex128> read(const std::vector<Shape>& bins) const;
    /// The bins from `reach` before a bin to `reach` after it, or the whole of a shorter axis.
    std::vector<Complex128> lineThrough(const Shape& bin, int axis, Index reach) const;

    Sinusoid fitWithPhases(const Shape& bin) const;
    Sinusoid fitWithoutPhases(const Shape& bin) const;
    /// Looks at every `stride`th bin. Defined in surroundings.cpp.
    Surroundings surroundingsOf(const Shape& bin, const Sinusoid& sinusoid, Index stride) const;
    /// The median magnitude along the ring through a bin, at every `stride`th bin. 0 if there is no such
    /// ring.
    double levelOfRing(const Shape& bin, Index stride) const;
    /// In bins of the unpadded transform.
    double distanceFromDc(const std::vector<double>& cycles) const;

    Field field_;
    Settings settings_;
    bool real_;
    double smallestAmplitude_;
    /// For each axis of the field, its window and the plain box of its samples.
    std::vector<WindowResponse> windows_;
    std::vector<WindowResponse> boxes_;
};

} // namespace fftscope
