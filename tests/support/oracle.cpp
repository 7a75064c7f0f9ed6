#include "tests/support/oracle.h"

#include <cmath>
#include <numbers>

namespace fftscope::test {
namespace {

using Value = std::complex<long double>;

struct Grid {
    Shape shape;
    std::vector<Value> values;
};

/// Sums along one axis of logical length `n` and keeps `kept` results. `weigh` gives the number of
/// times that an input term stands in the full sum.
template <class Weigh>
Grid sumAlong(const Grid& grid, int axis, Index n, Index kept, int sign, Weigh weigh) {
    std::vector<Value> roots(n);
    for (Index k = 0; k < n; ++k)
        roots[k] = std::polar(1.0L, sign * 2 * std::numbers::pi_v<long double> * k / n);
    Index inner = 1;
    for (std::size_t later = axis + 1; later < grid.shape.size(); ++later)
        inner *= grid.shape[later];
    const Index terms = grid.shape[axis];
    const Index outer = static_cast<Index>(grid.values.size()) / (terms * inner);
    Grid result{grid.shape, std::vector<Value>(outer * kept * inner)};
    result.shape[axis] = kept;
    for (Index o = 0; o < outer; ++o)
        for (Index k = 0; k < kept; ++k)
            for (Index j = 0; j < terms; ++j)
                for (Index i = 0; i < inner; ++i)
                    result.values[(o * kept + k) * inner + i] +=
                        weigh(j) * grid.values[(o * terms + j) * inner + i] * roots[j * k % n];
    return result;
}

} // namespace

Array directTransform(const Transform& transform, const Array& input) {
    Grid grid{input.shape(), std::vector<Value>(input.size())};
    for (Index i = 0; i < input.size(); ++i)
        grid.values[i] = input.at(i);
    const bool forward = transform.direction == Direction::Forward;
    const bool toReal = transform.real && !forward;
    for (const int axis : transform.axes) {
        const Index n = transform.shape[axis];
        const bool halved = transform.real && axis == transform.axes.back();
        grid = sumAlong(grid, axis, n, halved && forward ? n / 2 + 1 : n, forward ? -1 : 1,
                        [&](Index j) { return halved && toReal && j != 0 && 2 * j != n ? 2.0L : 1.0L; });
    }
    Array result(grid.shape, toReal ? DType::Float64 : DType::Complex128);
    for (Index i = 0; i < result.size(); ++i) {
        if (toReal)
            result.values<double>()[i] = static_cast<double>(grid.values[i].real());
        else
            result.values<Complex128>()[i] = Complex128(grid.values[i]);
    }
    return result;
}

double distance(const Array& values, const Array& truth) {
    if (values.shape() != truth.shape())
        return INFINITY;
    long double error = 0;
    long double norm = 0;
    for (Index i = 0; i < truth.size(); ++i) {
        error += std::norm(Value(values.at(i) - truth.at(i)));
        norm += std::norm(Value(truth.at(i)));
    }
    return static_cast<double>(std::sqrt(norm > 0 ? error / norm : error));
}

} // namespace fftscope::test
