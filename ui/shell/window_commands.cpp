#include "ui/model/strings.h"
#include "ui/shell/features.h"
#include "ui/view/controls.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QTableWidget>

namespace fftscope {
namespace {

using Menu = Workbench::Menu;

/// Raise it when docks change so that a stored layout would no longer make sense.
constexpr int layoutVersion = 1;

QDialogButtonBox* showSheet(Workbench& workbench, const QString& title, QWidget* content) {
    auto* dialog = new QDialog(&workbench);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(content);
    column->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->resize(860, 560);
    dialog->show();
    return buttons;
}

void showShortcuts(Workbench& workbench) {
    std::vector<QStringList> rows{
        {"Wheel, + and -", "Zoom", "In a picture"},
        {"Drag, arrows", "Pan", "In a picture. The middle button pans whatever tool is on."},
        {"Double click, 0", "Fit", "In a picture"},
        {"Page Up, Page Down", "Step the slice", "In a picture. Ctrl and the wheel do so too."},
        {"Esc", "Cancel", "Stop the work that the status bar shows"}};
    for (const QAction* action : workbench.actions())
        if (!action->shortcut().isEmpty())
            rows.push_back({action->shortcut().toString(QKeySequence::NativeText), action->text().remove('&'),
                            action->toolTip()});
    QTableWidget* table = makeTable("shortcuts", "Shortcuts", {"Keys", "Command", "What it does"});
    table->setRowCount(static_cast<int>(rows.size()));
    for (int row = 0; row < table->rowCount(); ++row)
        for (int column = 0; column < table->columnCount(); ++column)
            setCell(*table, row, column, rows[row][column]);
    showSheet(workbench, "Shortcuts", table);
}

QString diagnostics(Workbench& workbench) {
    const DisplayFacts& display = displayFacts();
    QStringList lines{
        "fftscope " + QCoreApplication::applicationVersion(),
        QString("System: %1, Linux %2").arg(QSysInfo::prettyProductName(), QSysInfo::kernelVersion()),
        QString("Qt: %1 on %2, scale %3")
            .arg(qVersion(), QGuiApplication::platformName())
            .arg(workbench.devicePixelRatioF()),
        "OpenGL: " + (display.whyNoOpenGl.isEmpty() ? display.renderer : display.whyNoOpenGl),
        "Display route: " + nameOf(workbench.spectrumPane().view().route()),
        "Free host memory: " + qt(describeBytes(workbench.services().hostDevice().availableMemory()))};
    if (!display.whyNoInterop.isEmpty())
        lines << "No interop: " + display.whyNoInterop;
    EngineRegistry& engines = workbench.services().engines;
    for (const std::string& id : engines.ids()) {
        const std::optional<EngineStatus> status = engines.known(id);
        const std::string state = !status             ? "not yet tested"
                                  : status->available ? status->info.version + " on " + status->info.device
                                                      : "cannot run: " + status->reason;
        lines << qt(engines.nameOf(id) + ": " + state);
    }
    if (const auto& analysis = workbench.document().analysis())
        lines << qt("Transform: " + analysis->transform.kindName() + " of " +
                    describeShape(analysis->transform.shape) + " in " +
                    std::string(nameOf(analysis->transform.precision)) + " by " +
                    analysis->engine->info().name);
    return lines.join('\n');
}

void showDiagnostics(Workbench& workbench) {
    auto* text = new QPlainTextEdit(diagnostics(workbench));
    text->setObjectName("diagnosticsText");
    text->setAccessibleName("Diagnostics");
    text->setReadOnly(true);
    QPushButton* copy =
        showSheet(workbench, "Diagnostics", text)->addButton("Copy", QDialogButtonBox::ActionRole);
    QObject::connect(copy, &QPushButton::clicked, text,
                     [text] { QApplication::clipboard()->setText(text->toPlainText()); });
}

QPalette darkPalette() {
    QPalette palette(QColor(0x3a, 0x3d, 0x42), QColor(0x2b, 0x2d, 0x31));
    palette.setColor(QPalette::Base, QColor(0x1e, 0x1f, 0x22));
    palette.setColor(QPalette::AlternateBase, QColor(0x28, 0x2a, 0x2e));
    palette.setColor(QPalette::Highlight, QColor(0x3f, 0x8f, 0xd4));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, QColor(0x7c, 0xbc, 0xf5));
    palette.setColor(QPalette::PlaceholderText, QColor(0xa0, 0xa4, 0xab));
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, QColor(0xe6, 0xe7, 0xe9));
        palette.setColor(QPalette::Disabled, role, QColor(0x80, 0x84, 0x8b));
    }
    return palette;
}

void addDarkSwitch(Workbench& workbench) {
    static const QPalette desktops = QApplication::palette();
    QAction* action = workbench.addCommand(
        Menu::View,
        {"dark", "&Dark Palette", QKeySequence("Ctrl+Shift+K"), "Use dark colours in place of the desktop's"},
        [](bool on) {
            QApplication::setPalette(on ? darkPalette() : desktops);
            QSettings().setValue("dark", on);
        });
    action->setCheckable(true);
    if (QSettings().value("dark").toBool())
        action->trigger();
}

void showAbout(Workbench& workbench) {
    auto* box = new QMessageBox(
        QMessageBox::NoIcon, "About fftscope",
        "fftscope " FFTSCOPE_VERSION
        "\n\nExplore FFT spectra, learn their conventions, and find out why two outputs differ.\n\n"
        "The source is under the MIT licence. This program links FFTW, so as a whole it is under the GNU "
        "GPL.",
        QMessageBox::Close, &workbench);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace

void addWindowCommands(Workbench& workbench) {
    workbench.menu(Menu::File).addSeparator();
    workbench.addCommand(Menu::File, {"quit", "&Quit", QKeySequence("Ctrl+Q"), "Close fftscope"},
                         [&workbench](bool) { workbench.close(); });
    workbench.addCommand(Menu::Help, {"shortcutSheet", "&Shortcuts", QKeySequence("F1"), "List the keys"},
                         [&workbench](bool) { showShortcuts(workbench); });
    workbench.addCommand(Menu::Help,
                         {"diagnostics", "&Diagnostics", QKeySequence("Ctrl+Shift+D"),
                          "Report the engines and the display, to copy into a bug report"},
                         [&workbench](bool) { showDiagnostics(workbench); });
    workbench.addCommand(Menu::Help,
                         {"about", "&About", QKeySequence("Shift+F1"), "The version and the licence"},
                         [&workbench](bool) { showAbout(workbench); });

    workbench.resize(QSize(1440, 780).boundedTo(workbench.screen()->availableSize()));
    workbench.menu(Menu::View).addSeparator();
    addDarkSwitch(workbench);
    workbench.addCommand(Menu::View,
                         {"resetLayout", "&Reset the Layout", QKeySequence("Ctrl+Shift+0"),
                          "Put the panes and panels back as they were at first"},
                         [&workbench, first = workbench.saveState(layoutVersion)](bool) {
                             workbench.showStage(nullptr);
                             workbench.showBesideSpectrum(nullptr);
                             workbench.restoreState(first, layoutVersion);
                         });
    for (const Workbench::Menu which : {Menu::Transform, Menu::Measure, Menu::Filter, Menu::Learn})
        workbench.menu(which).menuAction()->setVisible(!workbench.menu(which).isEmpty());
}

void persistLayout(Workbench& workbench) {
    // Qt trusts the counts and sizes in these bytes, and a damaged one can hold it up for minutes.
    const auto checksum = [](const QByteArray& bytes) { return int{qChecksum(bytes)}; };
    const QByteArray geometry = QSettings().value("geometry").toByteArray();
    const QByteArray layout = QSettings().value("layout").toByteArray();
    if (QSettings().value("checksum", -1).toInt() == checksum(geometry + layout)) {
        workbench.restoreGeometry(geometry);
        workbench.restoreState(layout, layoutVersion);
    }
    QObject::connect(&workbench, &Workbench::closing, &workbench, [&workbench, checksum] {
        QSettings stored;
        stored.setValue("geometry", workbench.saveGeometry());
        stored.setValue("layout", workbench.saveState(layoutVersion));
        stored.setValue("checksum", checksum(workbench.saveGeometry() + workbench.saveState(layoutVersion)));
    });
}

} // namespace fftscope
