// A program whose transform fails on the GPU after cuFFT has accepted it, as with a host pointer.
// With -DLIBRARY, this is the cuFFT and the driver that play it. A real fault is no test to run: the driver's
// recovery from it can freeze every other program on the card, the desktop included.

enum { length = 64, complexToComplex = 0x29, illegalAddress = 700 };

int cufftPlan1d(int* plan, int points, int type, int batch);
int cufftExecC2C(int plan, void* input, void* output, int direction);

#ifdef LIBRARY

static int failure;

int cufftPlan1d(int* plan, int points, int type, int batch) {
    *plan = 1;
    return 0;
}

int cufftExecC2C(int plan, void* input, void* output, int direction) {
    failure = illegalAddress;
    return 0;
}

int cuCtxGetCurrent(void** context) {
    *context = &failure;
    return 0;
}

int cuStreamIsCapturing(void* stream, int* capturing) {
    *capturing = 0;
    return 0;
}

#define ANSWERS(function, status)                                                                            \
    int function(void) {                                                                                     \
        return status;                                                                                       \
    }

ANSWERS(cuCtxPushCurrent_v2, 0)
ANSWERS(cuCtxPopCurrent_v2, 0)
ANSWERS(cuThreadExchangeStreamCaptureMode, 0)
ANSWERS(cuPointerGetAttributes, 0)
ANSWERS(cuStreamQuery, failure)
ANSWERS(cuStreamSynchronize, failure)
ANSWERS(cuMemcpyAsync, illegalAddress)

#else

int main(void) {
    static float input[2 * length], output[2 * length];
    int plan = 0;
    cufftPlan1d(&plan, length, complexToComplex, 1);
    return cufftExecC2C(plan, input, output, -1);
}

#endif
