#include "ui/explain/explain_panel.h"

#include "ui/compare/compare_panel.h"
#include "ui/explain/diagnosis_text.h"
#include "ui/explain/explain_stage.h"
#include "ui/files/raw_dialog.h"
#include "ui/model/strings.h"
#include "ui/shell/dialogs.h"
#include "ui/view/controls.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QGridLayout>
#include <QPushButton>
#include <QScrollArea>

namespace fftscope {
namespace {

constexpr auto invitation =
    "Why does your FFT differ from NumPy's? Drop its input and its output on this window together, or choose "
    "them here. Two outputs without their input work too.\n\n"
    "Save them with numpy.save, with fwrite, or from C++ and CUDA with fftscope_dump.h, which is installed "
    "in "
    "the include folder beside this program's bin:\n"
    "fftscope::dump(\"out.npy\", pointer, {rows, columns});";

} // namespace

ExplainPanel::ExplainPanel(Workbench& workbench)
    : workbench_(workbench), model_(workbench.document()), stage_(new ExplainStage(model_, &workbench)),
      headline_(makeParagraph()), status_(makeParagraph()), details_(new QScrollArea) {
    using Roles = ExplainModel::Roles;
    stage_->hide();
    headline_->setObjectName("explainHeadline");
    setBold(*headline_);
    status_->setObjectName("explainStatus");
    details_->setWidgetResizable(true);
    details_->setFrameShape(QFrame::NoFrame);
    details_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QPushButton* choose =
        makeButton(*this, "chooseExplainFiles", "Choose files…",
                   "Choose an input and its output, or two outputs", [this] { chooseFiles(); });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 6, 4);
    for (QWidget* widget : std::initializer_list<QWidget*>{makeFilesBox(), status_, headline_})
        column->addWidget(widget);
    column->addWidget(details_, 1);
    column->addWidget(makeButtons());
    column->addWidget(choose);

    using enum Workbench::Menu;
    dock_ = workbench.addPanel(
        Check, {"explain", "&Explain", QKeySequence("F6"), "Find out why your own FFT output is wrong"},
        this);
    workbench.addCommand(Check,
                         {"explainFiles", "Choose &Files to Explain…", QKeySequence("Shift+F6"),
                          "Choose an input and its output, two outputs, or one output of the open file"},
                         [this](bool) { chooseFiles(); });
    workbench.addOpener([this](const QStringList& paths) {
        if (paths.size() == 2)
            workbench_.afterSaving([this, paths] { model_.open({{paths[0]}, {paths[1]}}, Roles::Guessed); });
        return paths.size() == 2;
    });

    connect(
        &model_, &ExplainModel::needsLayout, this,
        [this](const QString& path, const std::optional<RawLayout>& guess, const ExplainModel::Retry& retry) {
            auto* dialog =
                new RawDialog(workbench_.services(), path,
                              "It has no header, so give the layout of its numbers.", guess, &workbench_);
            connect(dialog, &RawDialog::chosen, this, retry);
            connect(dialog, &QDialog::rejected, this, &ExplainPanel::neverLeaveEmpty);
            dialog->open();
        });
    connect(&model_, &ExplainModel::changed, this, &ExplainPanel::refresh);
    connect(&model_, &ExplainModel::opened, this, [this] {
        stage_->reset();
        workbench_.banner().hide();
        workbench_.showPanel(dock_);
        workbench_.showStage(stage_);
    });
    connect(&model_, &ExplainModel::failed, this, [this](const QString& message) {
        workbench_.banner().showError(message);
        neverLeaveEmpty();
    });
    connect(&saving_, &Job::failed, &workbench.banner(), &Banner::showError);
    connect(stage_, &ExplainStage::backRequested, this, [this] { workbench_.showStage(nullptr); });
    connect(workbench.findChild<QAction*>("explainCommand"), &QAction::triggered, this, [this] {
        if (model_.pair())
            workbench_.showStage(stage_);
    });
    connect(&workbench, &QMainWindow::tabifiedDockWidgetActivated, this, [this](QDockWidget* dock) {
        if (dock == dock_ && model_.pair())
            workbench_.showStage(stage_);
    });
    connect(&workbench.document(), &Document::analysisChanged, this, &ExplainPanel::shareWithCompare);
    refresh();
}

void ExplainPanel::neverLeaveEmpty() {
    if (!workbench_.document().source() && !model_.pair())
        workbench_.document().openSample();
}

void ExplainPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        colourHeadline();
}

void ExplainPanel::colourHeadline() {
    QPalette colours;
    colours.setColor(QPalette::WindowText, shown_ && shown_->diagnosis.verdict == Verdict::Match
                                               ? goodColour(*this)
                                               : badColour(*this));
    colours.setColor(QPalette::Disabled, QPalette::WindowText,
                     palette().color(QPalette::Disabled, QPalette::WindowText));
    headline_->setPalette(colours);
}

QSize ExplainPanel::sizeHint() const {
    return {fontMetrics().horizontalAdvance('0') * 52, 600};
}

QWidget* ExplainPanel::makeFilesBox() {
    files_ = new QWidget;
    mode_ = makeCombo("explainMode", "What the files are", "What the two files are to each other");
    mode_->addItems({"An input and its output", "Two outputs"});
    QPushButton* swap = makeButton(*this, "swapFiles", "Swap", "Exchange the roles of the two files",
                                   [this] { model_.swap(); });
    QPushButton* close = makeButton(*this, "closeExplain", "Close", "Stop comparing and watching these files",
                                    [this] { model_.close(); });
    auto* grid = new QGridLayout(files_);
    grid->setContentsMargins({});
    grid->setColumnStretch(1, 1);
    grid->addWidget(mode_, 0, 0, 1, 2);
    grid->addWidget(close, 0, 2);
    for (int row = 0; row < 2; ++row) {
        grid->addWidget(roles_.at(row) = new QLabel, row + 1, 0);
        grid->addWidget(names_.at(row) = new ElidedLabel, row + 1, 1);
    }
    grid->addWidget(swap, 1, 2, 2, 1);
    connect(mode_, &QComboBox::activated, this, [this](int index) { model_.setDiff(index == 1); });
    return files_;
}

QWidget* ExplainPanel::makeButtons() {
    buttons_ = new QWidget;
    QPushButton* copy = makeButton(
        *this, "copyReport", "Copy report", "Copy the diagnosis as Markdown, for a bug tracker", [this] {
            QApplication::clipboard()->setText(qt(markdownReport(shown_->diagnosis, shown_->subject)));
        });
    QPushButton* save = makeButton(*this, "saveReport", "Save report…", "Save the diagnosis as Markdown",
                                   [this] { saveReport(); });
    probe_ =
        makeButton(*this, "saveProbe", "Save probe…",
                   "Save an input of the same shape and type that hides no fault, to run your program on",
                   [this] { saveProbe(); });
    auto* row = new QHBoxLayout(buttons_);
    row->setContentsMargins({});
    for (QPushButton* button : {copy, save, probe_})
        row->addWidget(button);
    return buttons_;
}

void ExplainPanel::chooseFiles() {
    askForFiles(
        workbench_, "Choose two files, or the output of the open file", {"All files (*)"},
        [this](const QStringList& paths) {
            const Document& document = workbench_.document();
            const QString open = document.source() ? qt(document.source()->dataset().path) : QString();
            if (paths.size() == 2)
                workbench_.open(paths);
            else if (paths.size() == 1 && !open.isEmpty())
                workbench_.afterSaving([this, open, paths] {
                    const bool isOurs = model_.pair() && model_.pair()->first.path == open;
                    const ReadOptions reading =
                        isOurs ? model_.pair()->first.reading : workbench_.document().readOptions();
                    model_.open({{open, reading}, {paths[0]}}, ExplainModel::Roles::AsGiven,
                                workbench_.document().keepingSettings());
                });
            else if (paths.size() == 1)
                askForFiles(
                    workbench_, "Now choose the file that goes with " + QFileInfo(paths[0]).fileName(),
                    {"All files (*)"},
                    [this, paths](const QStringList& other) { workbench_.open({paths[0], other[0]}); });
            else
                workbench_.banner().showError("Choose two files: an input and its output, or two outputs.");
        });
}

void ExplainPanel::refresh() {
    const std::optional<ExplainModel::Pair>& pair = model_.pair();
    files_->setVisible(pair.has_value());
    if (pair) {
        mode_->setCurrentIndex(pair->isDiff ? 1 : 0);
        roles_[0]->setText(pair->isDiff ? "Right:" : "Input:");
        roles_[1]->setText(pair->isDiff ? "Yours:" : "Output:");
        names_[0]->setFullText(QFileInfo(pair->first.path).fileName());
        names_[1]->setFullText(QFileInfo(pair->second.path).fileName());
    } else if (workbench_.stage() == stage_) {
        workbench_.showStage(nullptr);
    }
    status_->setText(pair ? model_.status() : invitation);
    status_->setVisible(!status_->text().isEmpty());

    const std::shared_ptr<const Findings>& found = model_.findings();
    headline_->setVisible(found != nullptr);
    buttons_->setVisible(found != nullptr);
    // While there is a status, the findings are of earlier files.
    headline_->setEnabled(model_.status().isEmpty());
    details_->setEnabled(model_.status().isEmpty());
    if (std::exchange(shown_, found) == found)
        return;
    details_->setWidget(found ? makeDiagnosisText(*found) : new QWidget);
    isGuest_ = false;
    workbench_.feature<ComparePanel>().model().setGuest({}, {});
    shareWithCompare();
    if (!found)
        return;
    headline_->setText(qt(headlineOf(found->diagnosis)));
    colourHeadline();
    probe_->setVisible(found->diagnosis.probeHelps);
}

void ExplainPanel::shareWithCompare() {
    // Their result is of the whole input, and so cannot be judged beside that of a region or a window.
    const Document& document = workbench_.document();
    const bool comparable =
        shown_ && !shown_->subject.isDiff && document.analysis()->settings.preparation == Preparation{};
    if (std::exchange(isGuest_, comparable) != comparable)
        workbench_.feature<ComparePanel>().model().setGuest(comparable ? qt(shown_->subject.second)
                                                                       : QString(),
                                                            comparable ? shown_->diagnosis.output : Array());
}

bool ExplainPanel::mayWrite(const QString& path) {
    const std::optional<ExplainModel::Pair>& pair = model_.pair();
    if (!pair || !QFileInfo::exists(path) ||
        (QFileInfo(path) != QFileInfo(pair->first.path) && QFileInfo(path) != QFileInfo(pair->second.path)))
        return true;
    workbench_.banner().showError(path +
                                  ": this is one of the files that are being compared. Choose another name.");
    return false;
}

void ExplainPanel::saveReport() {
    askWhereToSave(workbench_, "Save the report", "mismatch.md", {"Markdown (*.md)"},
                   [this, found = shown_](const QString& path) {
                       if (mayWrite(path))
                           saving_.follow(
                               [&files = workbench_.services().files, found, path](const Progress&) {
                                   files.writeBytes(path.toStdString(),
                                                    markdownReport(found->diagnosis, found->subject));
                                   return true;
                               },
                               [](bool) {});
                   });
}

void ExplainPanel::saveProbe() {
    askWhereToSave(workbench_, "Save the probe input", "probe.npy", {"NumPy array (*.npy)"},
                   [this, found = shown_](const QString& path) {
                       if (mayWrite(path))
                           saving_.follow(
                               [&services = workbench_.services(), found, path](const Progress&) {
                                   services.files.write(path.toStdString(),
                                                        probeInput(found->inputValues,
                                                                   found->diagnosis.transform,
                                                                   services.transforms));
                                   return true;
                               },
                               [this](bool) {
                                   workbench_.banner().showNotice(
                                       "Run your program on the probe, and drop it here with its output.");
                               });
                   });
}

} // namespace fftscope
