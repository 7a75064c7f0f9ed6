#pragma once

#include "gpu/cuda/cufft_plan.h"

namespace fftscope {

class CufftEngine final : public Engine {
public:
    explicit CufftEngine(Device& device);

    /// Through a store callback where that was measured to be faster. It wins at large sizes and loses
    /// at middle ones, and takes up to a second to plan, so it is never tried unasked.
    DeviceArray runToLogPower(const Transform& transform, const DeviceArray& input, float factor,
                              float offset) override;
    void tuneLogPower(const Transform& transform, const DeviceArray& input) override;

private:
    Plan makePlan(const Transform& transform) override;
    std::string choiceKey(const Transform& transform) const;
    std::shared_ptr<CufftPlan> planWithCallback(const Transform& transform);

    /// Holds null where the separate kernel is the choice.
    PlanCache<std::shared_ptr<CufftPlan>> callbackPlans_;
};

} // namespace fftscope
