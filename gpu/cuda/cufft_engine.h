#pragma once

#include "gpu/cuda/cufft_plan.h"

namespace fftscope {

/// Power comes from a store callback where `tunePower` has found that to be faster. A callback wins at
/// large sizes, loses at middle ones, and takes up to a second to link, so it is never tried in passing.
class CufftEngine final : public Engine {
public:
    explicit CufftEngine(Device& device);

    DeviceArray runForPower(const Transform& transform, const DeviceArray& input) override;
    DeviceArray runToLogPower(const Transform& transform, const DeviceArray& input, float factor,
                              float offset) override;
    void tunePower(const Transform& transform, const DeviceArray& input) override;
    void forgetPlans() override;

private:
    using Output = CufftPlan::Output;
    /// Null where the callback loses.
    using Choice = std::shared_ptr<CufftPlan>;

    Plan makePlan(const Transform& transform) override;
    std::string choiceKey(Output output, const Transform& transform) const;
    Choice planWithCallback(Output output, const Transform& transform);
    Choice chosen(Output output, const Transform& transform, const DeviceArray& input);
    void tune(Output output, const Transform& transform, const DeviceArray& input,
              const std::function<void()>& rival);
    PlanCache<Choice>& choices(Output output) { return output == Output::LogPower ? logPower_ : magnitude_; }

    PlanCache<Choice> logPower_;
    PlanCache<Choice> magnitude_;
};

} // namespace fftscope
