#include "ui/files/chart_export.h"
#include "ui/files/exporter.h"
#include "ui/files/features.h"
#include "ui/files/table_text.h"
#include "ui/model/strings.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QTableView>

namespace fftscope {
namespace {

/// File > Export lists what is visible at the time, and a right click offers the same for one thing.
class ExportMenu : public QObject {
public:
    explicit ExportMenu(Workbench& workbench)
        : QObject(&workbench), workbench_(workbench), exporter_(*new Exporter(workbench)) {
        using enum Workbench::Menu;
        workbench.menu(File).addSeparator();
        QMenu* menu = workbench.menu(File).addMenu("&Export");
        menu->setObjectName("export");
        connect(menu, &QMenu::aboutToShow, this, [this, menu] { listVisible(*menu); });
        workbench.addCommand(File,
                             {"exportValues", "Export &Values…", QKeySequence("Ctrl+E"),
                              "Save the numbers of the picture with the coloured frame as npy, TIFF or MRC"},
                             [this](bool) { exporter_.saveValues(workbench_.activeView()); });
        workbench.addCommand(File,
                             {"exportFigure", "Export Fi&gure…", QKeySequence("Ctrl+Shift+E"),
                              "Save the picture with the coloured frame as a PNG or PDF figure"},
                             [this](bool) { exporter_.saveFigure(workbench_.activeView()); });
        workbench.addCommand(File,
                             {"copyFigure", "&Copy Figure", QKeySequence("Ctrl+Shift+C"),
                              "Put a figure of the picture with the coloured frame on the clipboard"},
                             [this](bool) { exporter_.copyFigure(workbench_.activeView()); });
        workbench.installEventFilter(this);
    }

private:
    /// A right click that no widget wanted ends up at the window.
    bool eventFilter(QObject* /*window*/, QEvent* event) override {
        if (event->type() != QEvent::ContextMenu)
            return false;
        const auto* click = static_cast<QContextMenuEvent*>(event);
        for (QWidget* widget = workbench_.childAt(click->pos()); widget != nullptr;
             widget = widget->parentWidget())
            if (isExportable(*widget)) {
                auto* menu = new QMenu(&workbench_);
                menu->setObjectName("exportHere");
                menu->setAttribute(Qt::WA_DeleteOnClose);
                fill(*menu, *widget);
                menu->popup(click->globalPos());
                return true;
            }
        return false;
    }

    static bool isExportable(const QWidget& widget) {
        const auto* view = qobject_cast<const FieldView*>(&widget);
        const auto* table = qobject_cast<const QTableView*>(&widget);
        // A dock behind another tab counts as visible, but has no visible region.
        return widget.isVisible() && !widget.visibleRegion().isEmpty() &&
               (isChart(widget) || (view != nullptr && view->scene().field) ||
                (table != nullptr && table->model() != nullptr && table->model()->rowCount() > 0));
    }

    void listVisible(QMenu& menu) {
        qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu.clear();
        QWidgetList widgets = workbench_.centralWidget()->findChildren<QWidget*>();
        std::ranges::stable_sort(widgets, {},
                                 [](const QWidget* widget) { return widget->mapToGlobal(QPoint()).x(); });
        for (const QDockWidget* dock : workbench_.findChildren<QDockWidget*>())
            widgets << dock->findChildren<QWidget*>();
        for (QWidget* widget : widgets)
            if (isExportable(*widget))
                fill(*menu.addMenu(shortNameOf(*widget).replace('&', "&&")), *widget);
        if (menu.isEmpty())
            menu.addAction("Nothing is shown yet")->setEnabled(false);
    }

    void fill(QMenu& menu, QWidget& widget) {
        if (auto* table = qobject_cast<QTableView*>(&widget)) {
            menu.addAction("Export as &CSV…", table,
                           [this, table] { exporter_.saveTable(*table, csvOf(*table)); });
            menu.addAction("Copy &Table", table,
                           [table] { QApplication::clipboard()->setText(csvOf(*table, '\t')); });
            return;
        }
        if (isChart(widget)) {
            menu.addAction("Export as &CSV…", &widget,
                           [this, &widget] { exporter_.saveTable(widget, csvOfChart(widget)); });
            menu.addAction("Export &Figure…", &widget, [this, &widget] { exporter_.saveChart(widget); });
            menu.addAction("C&opy Figure", &widget,
                           [&widget] { QApplication::clipboard()->setImage(imageOfChart(widget)); });
            return;
        }
        auto* view = static_cast<FieldView*>(&widget);
        const bool complex = isComplex(view->field().values.type());
        menu.addAction(complex ? "Export Complex &Values…" : "Export &Values…", view,
                       [this, view] { exporter_.saveValues(*view); });
        const Quantity shown =
            view->quantity() == Quantity::PhaseAndMagnitude ? Quantity::Phase : view->quantity();
        if (complex || shown != Quantity::Real)
            menu.addAction(QString("Export &%1%2…")
                               .arg(capitalized(qt(nameOf(shown))),
                                    shown == Quantity::Real || shown == Quantity::Imaginary ? " Part" : ""),
                           view, [this, view, shown] { exporter_.saveValues(*view, shown); });
        menu.addSeparator();
        menu.addAction("Export &Figure…", view, [this, view] { exporter_.saveFigure(*view); });
        menu.addAction("&Copy Figure", view, [this, view] { exporter_.copyFigure(*view); });
    }

    Workbench& workbench_;
    Exporter& exporter_;
};

} // namespace

void addExport(Workbench& workbench) {
    new ExportMenu(workbench);
}

} // namespace fftscope
