#include "cpu/fftw_engine.h"

#include "cpu/blocked_fftw.h"
#include "cpu/cpu_device.h"

namespace fftscope {
namespace {

EngineInfo fftwInfo() {
    return {EngineRegistry::hostId, "FFTW", cpuDevice().name(), fftwVersion()};
}

template <class Executor>
Plan planOf(std::shared_ptr<Executor> executor, const Transform& transform) {
    return [executor = std::move(executor), transform](const DeviceArray& in) {
        DeviceArray out = cpuDevice().allocate(transform.outputShape(), transform.outputType());
        executor->execute(in.address(), out.address());
        return out;
    };
}

/// One guru plan for the whole transform, which is what a user's own call to FFTW gives.
class WholePlanFftw : public Engine {
public:
    WholePlanFftw() : Engine(fftwInfo(), cpuDevice()) {}

protected:
    Plan makePlan(const Transform& transform) override {
        const FftwProblem problem = FftwProblem::of(transform);
        if (transform.precision == Precision::Single)
            return planOf(std::make_shared<FftwPlan<float>>(problem), transform);
        return planOf(std::make_shared<FftwPlan<double>>(problem), transform);
    }
};

class FftwEngine final : public WholePlanFftw {
public:
    Engine& verbatim() override { return verbatim_; }

private:
    Plan makePlan(const Transform& transform) override {
        if (!BlockedFftw<float>::suits(transform))
            return WholePlanFftw::makePlan(transform);
        if (transform.precision == Precision::Single)
            return planOf(std::make_shared<BlockedFftw<float>>(transform), transform);
        return planOf(std::make_shared<BlockedFftw<double>>(transform), transform);
    }

    WholePlanFftw verbatim_;
};

} // namespace

EngineRegistry::Source fftwSource() {
    return {EngineRegistry::hostId, "FFTW", [] { return EngineStatus{fftwInfo(), true, {}}; },
            [] { return std::make_unique<FftwEngine>(); }};
}

} // namespace fftscope
