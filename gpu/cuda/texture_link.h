#pragma once

#include "core/device.h"

#include <cuda_runtime_api.h>

namespace fftscope {

/// See Device::linkTexture.
std::unique_ptr<TextureLink> linkCudaTexture(unsigned texture, cudaStream_t stream);

} // namespace fftscope
