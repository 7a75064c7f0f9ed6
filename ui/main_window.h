#pragma once

#include "ui/shell/workbench.h"

namespace fftscope {

/// The workbench with every feature. It has no data and has started no engine yet.
std::unique_ptr<Workbench> makeMainWindow(const Services& services);

/// Names the program and sets up OpenGL. Call it before the QApplication is made.
void prepareApplication();

} // namespace fftscope
