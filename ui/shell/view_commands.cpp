#include "ui/model/strings.h"
#include "ui/shell/features.h"
#include "ui/view/view_navigator.h"

namespace fftscope {
namespace {

using Menu = Workbench::Menu;

void addSwitch(Workbench& workbench, const Workbench::Command& command, bool Settings::* setting) {
    Document& document = workbench.document();
    QAction* action = workbench.addCommand(Menu::View, command, [&document, setting](bool on) {
        document.edit([&](Settings& settings) { settings.*setting = on; });
    });
    action->setCheckable(true);
    QObject::connect(&document, &Document::settingsChanged, action,
                     [=, &document] { action->setChecked(document.settings().*setting); });
}

void addZoom(Workbench& workbench, const Workbench::Command& command, double factor) {
    workbench.addCommand(Menu::View, command, [&workbench, factor](bool) {
        FieldView& view = workbench.activePane().view();
        ViewNavigator::zoomBy(view, factor, QRectF(view.sceneLayout().plot).center());
    });
}

} // namespace

void addViewCommands(Workbench& workbench) {
    for (const Quantity quantity : allQuantities) {
        const int index = static_cast<int>(quantity);
        workbench.addCommand(Menu::View,
                             {QString("quantity%1").arg(index), titleOf(quantity),
                              QKeySequence(QString("Ctrl+%1").arg(index + 1)),
                              "Show the spectrum as " + qt(nameOf(quantity))},
                             [&view = workbench.spectrumPane().view(), quantity](bool) {
                                 view.contrast()->setMap(std::nullopt);
                                 view.setQuantity(quantity);
                             });
    }
    workbench.menu(Menu::View).addSeparator();
    addSwitch(workbench,
              {"centred", "DC in the &Middle", QKeySequence("Ctrl+Shift+M"),
               "Centre the spectrum like fftshift, or show its bins in stored order"},
              &Settings::centred);
    addSwitch(workbench,
              {"storedHalf", "Stored &Half Only", QKeySequence("Ctrl+Shift+H"),
               "Show only the N/2+1 bins that R2C stores, without their mirror"},
              &Settings::storedHalfOnly);
    workbench.menu(Menu::View).addSeparator();
    addZoom(
        workbench,
        {"zoomIn", "Zoom &In", QKeySequence::ZoomIn, "Zoom into the active picture. The wheel does so too."},
        2);
    addZoom(workbench, {"zoomOut", "Zoom &Out", QKeySequence::ZoomOut, "Zoom out of the active picture"},
            0.5);
    addZoom(workbench,
            {"zoomFit", "&Fit", QKeySequence("Ctrl+0"),
             "Show all of the active picture. A double click does so too."},
            0);
    workbench.addCommand(Menu::View,
                         {"lockRange", "&Lock or Unlock the Range", QKeySequence("Ctrl+L"),
                          "Hold the active picture's colour range when the data changes"},
                         [&workbench](bool) {
                             Contrast& contrast = *workbench.activePane().view().contrast();
                             contrast.setLocked(!contrast.isLocked());
                         });
    workbench.menu(Menu::View).addSeparator();
}

} // namespace fftscope
