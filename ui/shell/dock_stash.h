#pragma once

#include "ui/shell/workbench.h"

namespace fftscope {

/// Puts the docked panels away for a stage that needs the whole window, and brings them back as they were.
class DockStash {
public:
    explicit DockStash(Workbench& workbench) : workbench_(workbench) {}

    /// `kept` is the id of a panel that stays.
    void putAway(const QString& kept);
    void restore();

private:
    Workbench& workbench_;
    std::vector<QDockWidget*> putAway_;
};

} // namespace fftscope
