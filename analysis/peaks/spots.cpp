#include "analysis/peaks/peak_reader.h"

namespace fftscope {
namespace {

// In bins of the unpadded transform.
constexpr double clearOfDc = 2.5;
constexpr double clearOfStronger = 4;

} // namespace

std::vector<Peak> findSpots(const Analysis& analysis, Index count, const std::optional<Shape>& slice) {
    const PeakReader reader(analysis);
    const auto distance = [extents = reader.extents()](const Peak& a, const Peak& b, double side) {
        return radiusOf(binsApart(a.cycles, b.cycles, extents, side));
    };
    const Peak dc{std::vector<double>(analysis.spectrum.rank())};
    std::vector<Peak> spots;
    // A picture's own broad features outrank its spots, so many candidates are looked at.
    for (const Peak& peak : findPeaks(reader, 4 * count + 60, slice)) {
        const auto isBeside = [&](const Peak& stronger) {
            return distance(peak, stronger, 1) < clearOfStronger ||
                   (reader.isReal() && distance(peak, stronger, -1) < clearOfStronger);
        };
        if (std::ssize(spots) < count && distance(peak, dc, 1) >= clearOfDc &&
            std::ranges::none_of(spots, isBeside) && peak.isClear())
            spots.push_back(peak);
    }
    return spots;
}

} // namespace fftscope
