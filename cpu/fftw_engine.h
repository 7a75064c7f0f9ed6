#pragma once

#include "core/engine_registry.h"

namespace fftscope {

EngineRegistry::Source fftwSource();

} // namespace fftscope
