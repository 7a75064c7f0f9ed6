#include "gpu/cuda/cuda_device.h"
#include "gpu/cuda/cuda_status.h"
#include "gpu/cuda/cufft_engine.h"
#include "gpu/engine_module.h"
#include "gpu/vkfft_plan.h"

#include <fmt/core.h>

namespace fftscope {
namespace {

class VkFftCudaEngine final : public Engine {
public:
    explicit VkFftCudaEngine(Device& device)
        : Engine({"vkfft", "VkFFT", device.name(), vkFftVersion(), true}, device) {
        int runtime = 0;
        check(cudaRuntimeGetVersion(&runtime), "give its version");
        target_.identity = fmt::format("{} CUDA {}", device.name(), runtime);
    }

private:
    Plan makePlan(const Transform& transform) override {
        useCudaContext();
        return composePlan(device(), transform, [this](const Batch& batch) { return planBatch(batch); });
    }

    Plan planBatch(const Batch& batch) const {
        return [plan = std::make_shared<VkFftPlan>(batch, target_),
                transform = batch.transform](const DeviceArray& in) {
            useCudaContext();
            DeviceArray out = in.device().allocate(transform.outputShape(), transform.outputType());
            plan->run(in.address(), out.address());
            return out;
        };
    }

    VkFftTarget target_;
};

} // namespace
} // namespace fftscope

fftscope::Engine* fftscope_make_engine_v1(const char* id, fftscope::Device&) {
    if (std::string_view(id) == "cufft")
        return new fftscope::CufftEngine(fftscope::cudaDevice());
    return new fftscope::VkFftCudaEngine(fftscope::cudaDevice());
}
