#pragma once

#include "ui/shell/workbench.h"

// Each function adds one feature to the window, which owns it.

namespace fftscope {

/// Shows the document in the two panes and the title.
void addSpectrumPanes(Workbench& workbench);
void addOpenCommands(Workbench& workbench);
void addTransformBar(Workbench& workbench);
void addStatusLine(Workbench& workbench);
void addViewCommands(Workbench& workbench);
void addAppearanceCommand(Workbench& workbench);
void addHelpCommands(Workbench& workbench);
/// Quit and Reset. It comes last, because it ends the menus and needs every dock.
void addWindowCommands(Workbench& workbench);

/// The palette and style. Before there are widgets, it costs nothing.
void useStoredAppearance();
/// Brings back the size, docks and colour maps that the user left, and stores them again at close.
void persistLayout(Workbench& workbench);

} // namespace fftscope
