#include "io/byte_order.h"

namespace fftscope::io {
namespace {

template <class Word, class Swap>
void swapEach(std::span<std::byte> bytes, Swap swap) {
    for (std::size_t i = 0; i + sizeof(Word) <= bytes.size(); i += sizeof(Word)) {
        const Word word = swap(load<Word>(&bytes[i]));
        std::memcpy(&bytes[i], &word, sizeof word);
    }
}

} // namespace

void swapBytes(std::span<std::byte> elements, DType type) {
    switch (sizeOf(type) / (isComplex(type) ? 2 : 1)) {
    case 2: swapEach<std::uint16_t>(elements, [](auto word) { return __builtin_bswap16(word); }); break;
    case 4: swapEach<std::uint32_t>(elements, [](auto word) { return __builtin_bswap32(word); }); break;
    case 8: swapEach<std::uint64_t>(elements, [](auto word) { return __builtin_bswap64(word); }); break;
    default: break;
    }
}

} // namespace fftscope::io
