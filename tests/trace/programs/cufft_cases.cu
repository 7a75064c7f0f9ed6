// Small cuFFT programs, right and wrong. The first argument names one.

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cufftXt.h>
#include <thread>
#include <vector>

namespace {

constexpr int rows = 48, columns = 80, bins = columns / 2 + 1, pitch = 2 * bins, n = 64;

#define REQUIRE(call) ((call) == 0 ? void() : (std::puts("failed: " #call), std::exit(3)))

template <class Real = float>
Real* upload(const std::vector<Real>& values) {
    Real* data = nullptr;
    REQUIRE(cudaMalloc(&data, values.size() * sizeof(Real)));
    REQUIRE(cudaMemcpy(data, values.data(), values.size() * sizeof(Real), cudaMemcpyHostToDevice));
    return data;
}

template <class Real = float>
Real* noise(int count) {
    std::vector<Real> values(count);
    for (Real& value : values)
        value = static_cast<Real>(static_cast<float>(std::rand()) / RAND_MAX - 0.5F);
    return upload(values);
}

float* picture(int distance, int count) {
    std::vector<float> values(count);
    for (int y = 0; y < rows; ++y)
        for (int x = 0; x < columns; ++x)
            values[y * distance + x] = 2 + std::sin(0.11F * x + 0.05F * y) +
                                       std::exp(-((x - 30) * (x - 30) + (y - 20) * (y - 20)) / 90.0F);
    return upload(values);
}

cufftComplex* pairs(float* data) {
    return reinterpret_cast<cufftComplex*>(data);
}

cufftComplex* line(int count = n) {
    return pairs(noise(2 * count));
}

void poke(void* place, float value) {
    REQUIRE(cudaMemcpy(place, &value, sizeof value, cudaMemcpyHostToDevice));
}

void print(const void* place) {
    float value = 0;
    REQUIRE(cudaDeviceSynchronize());
    REQUIRE(cudaMemcpy(&value, place, sizeof value, cudaMemcpyDefault));
    std::printf("%a\n", value);
}

cufftHandle planImage(cufftType type, int first = rows, int second = columns) {
    cufftHandle plan = 0;
    REQUIRE(cufftPlan2d(&plan, first, second, type));
    return plan;
}

cufftHandle planLine(cufftType type = CUFFT_C2C, int length = n, int batch = 1) {
    cufftHandle plan = 0;
    REQUIRE(cufftPlan1d(&plan, length, type, batch));
    return plan;
}

cufftHandle created() {
    cufftHandle plan = 0;
    REQUIRE(cufftCreate(&plan));
    return plan;
}

cufftComplex* spectrum() {
    cufftComplex* result = line(rows * bins);
    REQUIRE(cufftExecR2C(planImage(CUFFT_R2C), picture(columns, rows * columns), result));
    return result;
}

void inPlace(int distance, int count) {
    float* data = picture(distance, count);
    cufftExecR2C(planImage(CUFFT_R2C), data, pairs(data));
}

template <class Real>
void narrow(cudaDataType input, cudaDataType output) {
    long long length = n;
    std::size_t work = 0;
    const cufftHandle plan = created();
    REQUIRE(
        cufftXtMakePlanMany(plan, 1, &length, nullptr, 1, 0, input, nullptr, 1, 0, output, 3, &work, output));
    REQUIRE(cufftXtExec(plan, noise<Real>(6 * n), noise<Real>(6 * n), CUFFT_FORWARD));
}

void planners() {
    std::size_t work = 0;
    cufftHandle plan = 0;
    float* padded = noise(3 * (n + 2));
    REQUIRE(cufftExecR2C(planLine(CUFFT_R2C, n, 3), padded, pairs(padded)));
    REQUIRE(cufftExecC2R(planLine(CUFFT_C2R, n, 3), pairs(padded), padded));

    REQUIRE(cufftPlan3d(&plan, 4, 6, 9, CUFFT_D2Z));
    auto* half = reinterpret_cast<cufftDoubleComplex*>(noise<double>(4 * 6 * 10));
    REQUIRE(cufftExecD2Z(plan, noise<double>(4 * 6 * 9), half));
    REQUIRE(cufftMakePlan3d(plan = created(), 4, 6, 9, CUFFT_Z2D, &work));
    REQUIRE(cufftExecZ2D(plan, half, reinterpret_cast<double*>(half)));
    REQUIRE(cufftMakePlan2d(plan = created(), 10, 12, CUFFT_Z2Z, &work));
    REQUIRE(cufftExecZ2Z(plan, half, half, CUFFT_INVERSE));

    int shape[] = {6, 10}, in[] = {7, 12}, out[] = {6, 11};
    REQUIRE(cufftPlanMany(&plan, 2, shape, in, 2, 200, out, 3, 1, CUFFT_C2C, 3));
    REQUIRE(cufftExecC2C(plan, line(600), line(200), CUFFT_FORWARD));
    REQUIRE(cufftMakePlanMany(plan = created(), 2, shape, in, 1, 90, out, 1, 70, CUFFT_R2C, 2, &work));
    REQUIRE(cufftExecR2C(plan, noise(180), line(140)));
    long long length = 30;
    REQUIRE(cufftMakePlanMany64(plan = created(), 1, &length, &length, 5, 1, &length, 1, 30, CUFFT_C2C, 5,
                                &work));
    REQUIRE(cufftExecC2C(plan, line(150), line(150), CUFFT_INVERSE));

    narrow<__half>(CUDA_C_16F, CUDA_C_16F);
    narrow<__half>(CUDA_R_16F, CUDA_C_16F);
    narrow<__nv_bfloat16>(CUDA_C_16BF, CUDA_C_16BF);
    print(padded);
}

/// Without both embeds, cuFFT ignores the strides and distances, or refuses the plan.
void missingEmbeds() {
    int shape[] = {6, 10}, embed[] = {6, 12};
    for (int* out : {static_cast<int*>(nullptr), embed})
        if (cufftHandle plan = 0;
            cufftPlanMany(&plan, 2, shape, nullptr, 2, 200, out, 2, 200, CUFFT_C2C, 3) == 0)
            REQUIRE(cufftExecC2C(plan, line(600), line(600), CUFFT_FORWARD));
}

__global__ void fillSlowly(cufftComplex* data) {
    for (const long long start = clock64(); clock64() - start < 100'000'000;) {
    }
    data[threadIdx.x] = {static_cast<float>(threadIdx.x), 1};
}

void streams() {
    cudaStream_t stream = nullptr;
    REQUIRE(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    const cufftHandle plan = planLine();
    REQUIRE(cufftSetStream(plan, stream));
    cufftComplex *pooled = nullptr, *managed = nullptr, *pinned = nullptr;
    REQUIRE(cudaMallocAsync(&pooled, n * sizeof *pooled, stream));
    REQUIRE(cudaMallocManaged(&managed, n * sizeof *managed));
    REQUIRE(cudaMallocHost(&pinned, n * sizeof *pinned));
    fillSlowly<<<1, n, 0, stream>>>(pooled);
    REQUIRE(cufftExecC2C(plan, pooled, managed, CUFFT_FORWARD));
    std::thread([&] { REQUIRE(cufftExecC2C(plan, managed, pinned, CUFFT_FORWARD)); }).join();
    print(pinned);
}

void graph() {
    cudaStream_t captured = nullptr, other = nullptr;
    REQUIRE(cudaStreamCreateWithFlags(&captured, cudaStreamNonBlocking));
    REQUIRE(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
    const cufftHandle plan = planLine(), beside = planLine();
    REQUIRE(cufftSetStream(plan, captured));
    REQUIRE(cufftSetStream(beside, other));
    cufftComplex *data = line(), *more = line();
    REQUIRE(cudaDeviceSynchronize());
    cudaGraph_t work = nullptr;
    cudaGraphExec_t runnable = nullptr;
    REQUIRE(cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal));
    REQUIRE(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
    REQUIRE(cufftExecC2C(beside, more, more, CUFFT_FORWARD));
    REQUIRE(cudaStreamEndCapture(captured, &work));
    REQUIRE(cudaGraphInstantiate(&runnable, work, 0));
    REQUIRE(cudaGraphLaunch(runnable, captured));
    print(data);
}

/// Its argument is the LTO code of load_callback.cu.
void callback(const char* path) {
    std::vector<char> code(1 << 20);
    code.resize(std::fread(code.data(), 1, code.size(), std::fopen(path, "rb")));
    const cufftHandle plan = created();
    std::size_t work = 0;
    REQUIRE(cufftXtSetJITCallback(plan, "loadTwice", code.data(), code.size(), CUFFT_CB_LD_COMPLEX, nullptr));
    REQUIRE(cufftMakePlan1d(plan, n, CUFFT_C2C, 1, &work));
    cufftComplex* out = line();
    REQUIRE(cufftExecC2C(plan, line(), out, CUFFT_FORWARD));
    print(out);
}

void invert(cufftComplex* half, int times = 1) {
    const cufftHandle plan = planImage(CUFFT_C2R);
    for (int i = 0; i < times; ++i)
        REQUIRE(cufftExecC2R(plan, half, noise(rows * columns)));
}

} // namespace

int main(int count, char** words) {
    const auto is = [&](const char* name) { return count > 1 && std::strcmp(words[1], name) == 0; };
    if (is("refusedPlan")) {
        cufftHandle plan = 0;
        cufftPlan1d(&plan, -n, CUFFT_C2C, 1);
        return cufftExecC2C(plan, nullptr, nullptr, CUFFT_FORWARD) == CUFFT_SUCCESS;
    }
    if (is("device"))
        REQUIRE(cudaFree(nullptr));
    else if (is("planners"))
        planners();
    else if (is("missingEmbeds"))
        missingEmbeds();
    else if (is("streams"))
        streams();
    else if (is("graph"))
        graph();
    else if (is("callback"))
        callback(words[2]);
    else if (is("padded"))
        inPlace(pitch, rows * pitch);
    else if (is("unpadded"))
        inPlace(columns, rows * pitch);
    else if (is("noRoomForPadding"))
        inPlace(columns, rows * columns);
    else if (is("swapped"))
        cufftExecR2C(planImage(CUFFT_R2C, columns, rows), picture(columns, rows * columns),
                     line(rows * columns));
    else if (is("neverDivided"))
        invert(spectrum());
    else if (is("reusedSpectrum"))
        invert(spectrum(), 2);
    else if (is("primeLength"))
        cufftExecC2C(planLine(CUFFT_C2C, 1009), line(1009), line(1009), CUFFT_FORWARD);
    else if (is("shortOutput"))
        cufftExecR2C(planLine(CUFFT_R2C), noise(n), line(n / 2));
    else if (is("misaligned"))
        cufftExecR2C(planLine(CUFFT_R2C), noise(n + 1) + 1, line());
    else if (is("nullOutput"))
        cufftExecC2C(planLine(), line(), nullptr, CUFFT_FORWARD);
    else if (is("otherType"))
        cufftExecC2R(planLine(CUFFT_R2C), line(), noise(2 * n));
    else if (is("plansEachTime"))
        for (int i = 0; i < 8; ++i)
            cufftExecC2C(planLine(), line(), line(), CUFFT_FORWARD);
    else if (is("oneSidedMask")) {
        cufftComplex* half = spectrum();
        poke(half + bins, 0);
        invert(half);
    } else if (is("notANumber")) {
        cufftComplex* data = line();
        poke(data + 9, NAN);
        cufftExecC2C(planLine(), data, data, CUFFT_FORWARD);
    } else if (is("overlappingOutputs")) {
        int length = n;
        cufftHandle plan = 0;
        REQUIRE(cufftPlanMany(&plan, 1, &length, &length, 1, n, &length, 1, n / 2, CUFFT_C2C, 2));
        cufftExecC2C(plan, line(2 * n), line(2 * n), CUFFT_FORWARD);
    } else
        return 99;
    cudaDeviceSynchronize();
}
