#include "gpu/cuda/cufft_engine.h"

#include "core/disk_cache.h"
#include "core/stopwatch.h"

#include <fmt/format.h>

namespace fftscope {

CufftEngine::CufftEngine(Device& device)
    : Engine({"cufft", "cuFFT", device.name(), cufftVersion(), true}, device) {}

Plan CufftEngine::makePlan(const Transform& transform) {
    return composePlan(device(), transform, [this](const Batch& batch) -> Plan {
        return [plan = std::make_shared<CufftPlan>(batch, device())](const DeviceArray& in) {
            return plan->run(in);
        };
    });
}

std::string CufftEngine::choiceKey(const Transform& transform) const {
    return fmt::format("cufft log power {} {} {} {} {} {}", info().version, info().device,
                       transform.kindName(), nameOf(transform.precision), describeShape(transform.shape),
                       fmt::join(transform.axes, ","));
}

std::shared_ptr<CufftPlan> CufftEngine::planWithCallback(const Transform& transform) {
    const std::optional<Batch> batch = batchOf(transform);
    if (!batch || transform.outputType() != DType::Complex64 || !transform.isForward())
        return nullptr;
    try {
        return std::make_shared<CufftPlan>(*batch, device(), CufftPlan::Output::LogPower);
    } catch (const Error&) {
        return nullptr; // Large primes, or no link-time compiler: the separate kernel gives the same values.
    }
}

DeviceArray CufftEngine::runToLogPower(const Transform& transform, const DeviceArray& input, float factor,
                                       float offset) {
    const std::shared_ptr<CufftPlan> plan = *callbackPlans_.get(transform, [&] {
        const bool chosen = loadCached(choiceKey(transform)) == "callback";
        return std::make_shared<std::shared_ptr<CufftPlan>>(chosen ? planWithCallback(transform) : nullptr);
    });
    if (!plan || &input.device() != &device() || input.shape() != transform.inputShape())
        return Engine::runToLogPower(transform, input, factor, offset);
    return plan->runToLogPower(device().convert(input, transform.inputType()), factor, offset)
        .reshaped(transform.outputShape());
}

void CufftEngine::tuneLogPower(const Transform& transform, const DeviceArray& input) {
    if (loadCached(choiceKey(transform)))
        return;
    const DeviceArray typed = device().convert(input, transform.inputType());
    const auto timeOf = [this](const auto& work) {
        return medianMilliseconds(
            [&] {
                work();
                device().finish();
            },
            7, 30);
    };
    const double separate = timeOf([&] { Engine::runToLogPower(transform, typed, 1, 0); });
    const std::shared_ptr<CufftPlan> plan = planWithCallback(transform);
    const bool wins = plan && timeOf([&] { plan->runToLogPower(typed, 1, 0); }) < separate;
    storeCached(choiceKey(transform), wins ? "callback" : "kernel");
    callbackPlans_.clear();
    callbackPlans_.get(transform,
                       [&] { return std::make_shared<std::shared_ptr<CufftPlan>>(wins ? plan : nullptr); });
}

} // namespace fftscope
