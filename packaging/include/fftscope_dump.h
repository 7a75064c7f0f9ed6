// Writes a host or device buffer as a NumPy .npy file, for `fftscope explain`. Copy this one file into
// your project. It needs C++11 and nothing else. MIT licence.
//
//     fftscope::dump("in.npy", deviceInput, {rows, columns});
//     fftscope::dump("out.npy", deviceOutput, {rows, columns / 2 + 1});
//     fftscope::dump("pitched.npy", image, {rows, columns}, pitchInBytes);
//
// Device pointers work under nvcc, and under any other compiler if cuda_runtime.h is included first.

#ifndef FFTSCOPE_DUMP_H
#define FFTSCOPE_DUMP_H

#include <cerrno>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <vector>

#if defined(__CUDACC__) || defined(CUDART_VERSION)
#define FFTSCOPE_DUMP_CUDA 1
#include <cuda_runtime_api.h>
#endif

struct __half; // NOLINT(bugprone-reserved-identifier): CUDA's name.

namespace fftscope {
// Files of one program that are compiled with and without CUDA need definitions of their own.
#ifdef FFTSCOPE_DUMP_CUDA
inline namespace dump_with_cuda {
#else
inline namespace dump_on_host {
#endif

/// The length of one axis. Any integer type converts to it.
struct DumpLength {
    template <class Integer, class = typename std::enable_if<std::is_integral<Integer>::value>::type>
    DumpLength(Integer length) : value(static_cast<long long>(length)) {}
    long long value;
};

namespace dump_detail {

/// NumPy's letter for a type.
template <class T>
struct Kind {
    static_assert(
        std::is_arithmetic<T>::value && sizeof(T) <= 8,
        "fftscope::dump takes integers, half, float, double and their complex types: cast the pointer");
    static const char letter = std::is_floating_point<T>::value ? 'f' : std::is_signed<T>::value ? 'i' : 'u';
};
template <char Letter>
struct KindIs {
    static const char letter = Letter;
};
// clang-format off
template <> struct Kind<__half> : KindIs<'f'> {};
template <> struct Kind<std::complex<float>> : KindIs<'c'> {};
template <> struct Kind<std::complex<double>> : KindIs<'c'> {};
template <> struct Kind<float[2]> : KindIs<'c'> {};  // fftwf_complex
template <> struct Kind<double[2]> : KindIs<'c'> {}; // fftw_complex
#ifdef FFTSCOPE_DUMP_CUDA
template <> struct Kind<float2> : KindIs<'c'> {};  // cufftComplex
template <> struct Kind<double2> : KindIs<'c'> {}; // cufftDoubleComplex
#endif
// clang-format on

inline bool fail(const std::string& path, const std::string& reason) {
    std::fprintf(stderr, "fftscope::dump: %s: %s\n", path.c_str(), reason.c_str());
    return false;
}

inline std::string header(char kind, std::size_t elementSize, std::initializer_list<DumpLength> shape) {
    const std::uint16_t one = 1;
    const char order = *reinterpret_cast<const unsigned char*>(&one) == 1 ? '<' : '>';
    std::string text = std::string("{'descr': '") + order + kind + std::to_string(elementSize) +
                       "', 'fortran_order': False, 'shape': (";
    for (const DumpLength& length : shape)
        text += std::to_string(length.value) + ", ";
    text += "), }";
    text.append(63 - (10 + text.size()) % 64, ' ').push_back('\n');
    return std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(text.size() % 256) +
           static_cast<char>(text.size() / 256) + text;
}

/// The file takes its name only once it is whole, so a window that watches it never reads half of it.
inline bool write(const std::string& path, const std::string& start, const char* data, std::size_t rows,
                  std::size_t rowBytes, std::size_t pitch) {
    const std::string partial = path + ".part";
    std::FILE* file = std::fopen(partial.c_str(), "wb");
    if (file == nullptr)
        return fail(path, std::strerror(errno));
    bool good = std::fwrite(start.data(), 1, start.size(), file) == start.size();
    for (std::size_t row = 0; good && row < rows; ++row)
        good = std::fwrite(data + row * pitch, 1, rowBytes, file) == rowBytes;
    good = std::fclose(file) == 0 && good;
#ifdef _WIN32
    if (good)
        std::remove(path.c_str()); // There rename does not replace.
#endif
    if (good && std::rename(partial.c_str(), path.c_str()) == 0)
        return true;
    const std::string reason = std::strerror(errno);
    std::remove(partial.c_str());
    return fail(path, reason);
}

inline bool dumpBytes(const std::string& path, const void* data, char kind, std::size_t elementSize,
                      std::initializer_list<DumpLength> shape, std::size_t pitch) {
    if (data == nullptr || shape.size() == 0 || shape.size() > 32)
        return fail(path, data == nullptr ? "the pointer is null" : "the shape must have 1 to 32 axes");
    std::size_t bytes = elementSize;
    for (const DumpLength& length : shape) {
        if (length.value < 1 || static_cast<unsigned long long>(length.value) > PTRDIFF_MAX / bytes)
            return fail(path, "an axis has the length " + std::to_string(length.value));
        bytes *= static_cast<std::size_t>(length.value);
    }
    const std::size_t rowBytes =
        pitch == 0 ? bytes : elementSize * static_cast<std::size_t>((shape.end() - 1)->value);
    if (pitch != 0 && pitch < rowBytes)
        return fail(path, "the pitch counts bytes, and " + std::to_string(pitch) + " is less than a row's " +
                              std::to_string(rowBytes));
    const std::size_t rows = bytes / rowBytes;
    const std::string start = header(kind, elementSize, shape);

#ifdef FFTSCOPE_DUMP_CUDA
    cudaPointerAttributes attributes{};
    if (cudaPointerGetAttributes(&attributes, data) != cudaSuccess) {
        // With no GPU or driver the pointer can only be the host's. After a fault it may be either.
        const cudaError_t status = cudaGetLastError();
        if (status != cudaErrorNoDevice && status != cudaErrorInsufficientDriver &&
            status != cudaErrorStubLibrary)
            return fail(path, cudaGetErrorString(status));
    } else if (attributes.type == cudaMemoryTypeDevice || attributes.type == cudaMemoryTypeManaged) {
        std::vector<char> copy(bytes);
        cudaError_t status = cudaDeviceSynchronize();
        if (status == cudaSuccess)
            status = pitch == 0 ? cudaMemcpy(copy.data(), data, bytes, cudaMemcpyDefault)
                                : cudaMemcpy2D(copy.data(), rowBytes, data, pitch, rowBytes, rows,
                                               cudaMemcpyDefault);
        return status == cudaSuccess ? write(path, start, copy.data(), 1, bytes, 0)
                                     : fail(path, cudaGetErrorString(status));
    }
#endif
    return write(path, start, static_cast<const char*>(data), rows, rowBytes, pitch);
}

} // namespace dump_detail

/// Writes `data` with this shape, slowest axis first. `pitchBytes` is the distance between rows, as
/// cudaMallocPitch gives it, or 0 where they are dense. For a device pointer it first waits for the current
/// device. On failure it says why on standard error, leaves any old file as it was, and returns false.
template <class T>
bool dump(const std::string& path, const T* data, std::initializer_list<DumpLength> shape,
          std::size_t pitchBytes = 0) {
    return dump_detail::dumpBytes(path, data, dump_detail::Kind<T>::letter, sizeof(T), shape, pitchBytes);
}

} // namespace dump_with_cuda or dump_on_host
} // namespace fftscope

#endif
