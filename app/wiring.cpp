#include "app/wiring.h"

#include "cpu/cpu_device.h"
#include "cpu/fftw_engine.h"
#include "cpu/fftw_transforms.h"
#include "gpu/gpu_engines.h"
#include "io/files.h"

namespace fftscope {

const Services& services() {
    // Never destroyed: GPU drivers may shut down before static objects do.
    static const Services* const all = [] {
        auto* engines = new EngineRegistry;
        for (EngineRegistry::Source& source : gpuSources(cpuDevice()))
            engines->add(std::move(source));
        engines->add(fftwSource());
        return new Services{*engines, fftwTransforms(), files()};
    }();
    return *all;
}

} // namespace fftscope
