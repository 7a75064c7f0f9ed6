#include "io/formats/dm/packed.h"

#include "io/dense.h"

namespace fftscope::io {
namespace {

/// The centred position of the opposite frequency.
Index mirrored(Index position, Index n) {
    return centredOfBin(mirrorBin(binAtCentred(position, n), n), n);
}

/// A centred spectrum that is kept conjugate-symmetric as it is filled.
template <class Complex>
struct Symmetric {
    Symmetric(Index height, Index width, DType type)
        : height(height), width(width), array(allocateFor({height, width}, type)) {}

    void set(Index y, Index x, Complex value) {
        const auto bins = array.values<Complex>();
        bins[mirrored(y, height) * width + mirrored(x, width)] = std::conj(value);
        bins[y * width + x] = value;
    }

    Index height;
    Index width;
    Array array;
};

template <class Complex>
Array unpack(const Array& half, Index width) {
    Symmetric<Complex> whole(half.shape()[0], width, half.type());
    const Index stored = half.shape()[1];
    for (Index i = 0; i < half.size(); ++i)
        whole.set(i / stored, centreOf(width) - i % stored, half.values<Complex>()[i]);
    return whole.array;
}

} // namespace

Array unpackHalfPlane(const Array& half, Index width) {
    return half.type() == DType::Complex64 ? unpack<Complex64>(half, width) : unpack<Complex128>(half, width);
}

Array unpackFolded(const Array& folded) {
    const Index middleRow = folded.shape()[0] / 2;
    const Index middle = folded.shape()[1];
    Symmetric<Complex64> whole(2 * middleRow, 2 * middle, DType::Complex64);
    for (Index i = 0; i < folded.size(); ++i) {
        const Complex64 value = folded.values<Complex64>()[i];
        const Index y = i / middle;
        if (i % middle > 0 || y > middleRow) {
            whole.set(y, middle + i % middle, value);
        } else if (y % middleRow > 0) {
            whole.set(middleRow + y, 0, value);
        } else { // Two of the four real bins share an element.
            whole.set(middleRow, y == 0 ? 0 : middle, value.real());
            whole.set(0, y == 0 ? 0 : middle, value.imag());
        }
    }
    return whole.array;
}

} // namespace fftscope::io
