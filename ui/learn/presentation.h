#pragma once

#include "ui/shell/workbench.h"

namespace fftscope {

/// Adds the switch that enlarges all text, and hides the bars and every dock but `kept`.
QAction* addPresentationMode(Workbench& workbench, QDockWidget& kept);

} // namespace fftscope
