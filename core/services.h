#pragma once

#include "core/engine_registry.h"
#include "core/file_access.h"
#include "core/reference.h"

namespace fftscope {

/// What the commands and the window are given to work with.
struct Services {
    EngineRegistry& engines;
    const HostTransforms& transforms;
    const FileAccess& files;

    Device& hostDevice() const { return engines.host().device(); }
};

} // namespace fftscope
