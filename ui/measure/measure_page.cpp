#include "ui/measure/measure_page.h"

#include "analysis/measure/with_error.h"
#include "ui/files/table_text.h"
#include "ui/model/typed_text.h"
#include "ui/shell/dialogs.h"
#include "ui/theme/surfaces.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QFileInfo>
#include <QLineEdit>
#include <QProcess>
#include <QPushButton>
#include <QTemporaryDir>

namespace fftscope {
namespace {

/// False if some files gave no answer. Throws Error with the command's own words.
bool runCommand(const QStringList& arguments, const Progress& progress) {
    constexpr int glanceMilliseconds = 100;
    QProcess process;
    process.start(QCoreApplication::applicationDirPath() + "/../bin/fftscope", arguments);
    if (!process.waitForStarted(-1))
        throw Error("the fftscope command could not be started: " + process.errorString().toStdString());
    while (!process.waitForFinished(glanceMilliseconds) && process.state() != QProcess::NotRunning)
        progress.throwIfCancelled();
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() > 1)
        throw Error(process.readAllStandardError().trimmed().split('\n').last().toStdString());
    return process.exitCode() == 0;
}

} // namespace

QString withError(double value, double error, const QString& unit) {
    return qt(withError(value, error)) + (unit.isEmpty() || unit == "°" ? unit : ' ' + unit);
}

QStringList windowNames() {
    QStringList names;
    for (const Window window : allWindows)
        names << windowTitleOf(window);
    return names;
}

MeasurePage::MeasurePage(Workbench& workbench, Workspace& workspace, Exporter& exporter, Identity identity)
    : workbench_(workbench), workspace_(workspace), exporter_(exporter), form_(new QFormLayout),
      identity_(std::move(identity)),
      card_(new Card(identity_.command.id + "Headline", identity_.command.id + "Sentence")),
      figures_(new QFormLayout(new QWidget)), notes_(makeHint()) {
    const QString& id = identity_.command.id;
    setAccessibleName(identity_.title);
    figures_->parentWidget()->setObjectName(id + "Figures");
    notes_->setObjectName(id + "Notes");
    figures_->setContentsMargins({});
    figures_->setVerticalSpacing(3);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    offer_ = makeButton(*this, id + "Offer", "…", {}, [this] { accept_(); });
    auto* column = new QVBoxLayout(this);
    for (QWidget* widget : std::initializer_list<QWidget*>{card_, offer_, figures_->parentWidget(), notes_})
        column->addWidget(widget);
    column->addLayout(form_);
    column->addStretch();
    column->addWidget(exports_ = makeExports());

    panel_ = &workbench.addPanel(Workbench::Menu::Measure, identity_.command, this,
                                 {.tab = "Measure", .title = identity_.title});
    connect(panel_, &Panel::inFrontChanged, this, [this] {
        want();
        refresh();
    });
    for (const auto signal :
         {&Workspace::currentChanged, &Workspace::partnerChanged, &Workspace::documentsChanged})
        connect(&workspace, signal, this, [this] {
            if (isActive())
                want();
        });
    connect(workbench.inputPane().view().link().get(), &ViewLink::changed, this, [this] {
        if (isActive())
            want();
    });
    connect(&workspace, &Workspace::resultChanged, this, [this](const Result* changed) {
        if (isActive() && (changed == nullptr || changed == &result()))
            refresh();
    });
    connect(&batch_, &Job::failed, &workbench.banner(), &Banner::showError);
}

QWidget* MeasurePage::makeExports() {
    const QString& id = identity_.command.id;
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    row->addWidget(makeButton(*this, id + "Table", "Table…", "Save the numbers as CSV, with all their digits",
                              [this] { exporter_.saveTable(*this, csvOf(table())); }));
    row->addWidget(makeButton(*this, id + "Figure", "Figure…", "Put the pictures and curves into a figure",
                              [this] { workbench_.run("exportFigure"); }));
    if (!identity_.batch.isEmpty())
        row->addWidget(makeButton(
            *this, id + "Folder", "A folder…", "Measure every file of a folder in this way, into one CSV",
            [this] {
                askForFolder(workbench_, "Measure a Folder", [this](const QString& folder) {
                    askWhereToSave(workbench_, "Save the Folder's Table", identity_.command.id,
                                   {"Table (*.csv)"},
                                   [this, folder](const QString& csv) { runOverFolder(folder, csv); });
                });
            }));
    return row->parentWidget();
}

/// The command does it, so that a night's data gives the same table here as in a script.
void MeasurePage::runOverFolder(const QString& folder, const QString& csv) {
    Project project = workspace_.current().toProject();
    project.source = folder.toStdString();
    batch_.follow(
        [&files = workspace_.services().files, project, arguments = identity_.batch + leadingArguments(),
         folder, csv](const Progress& progress) {
            const QTemporaryDir temporary;
            if (!temporary.isValid())
                throw Error("there is no folder for temporary files: " +
                            temporary.errorString().toStdString());
            const QString choices = temporary.filePath("choices" + qt(Project::extension));
            files.writeBytes(choices.toStdString(), project.toJson(choices.toStdString()));
            return runCommand(arguments + QStringList{folder, "--project", choices, "--csv", csv}, progress);
        },
        [this, csv](bool allAnswered) {
            workbench_.banner().showNotice(
                "Wrote " + csv +
                (allAnswered ? "." : ". Some files gave no answer, and its last column says why."));
        });
}

void MeasurePage::want() {
    result().choose(workbench_.inputPane().view().link()->plane().position, isActive() ? second() : nullptr);
    result().setWanted(isActive());
}

void MeasurePage::refresh() {
    if (!isActive())
        return setCovers(nullptr, nullptr);
    const Measurement& measured = result();
    showChoices(workspace_.current().markings().measurements);
    const bool isAnswered = measured.value() && !measured.value()->refusal;
    Reading reading = isAnswered ? present() : Reading();
    if (measured.value() && !measured.value()->note.empty())
        reading.notes.push_back(measured.value()->note);
    offer_->hide();
    if (isAnswered)
        card_->tell(reading.isFound ? Card::Tone::Good : Card::Tone::Warning, reading.heading,
                    reading.sentence);
    else if (measured.value())
        showRefusal(*measured.value()->refusal);
    else
        card_->tell(Card::Tone::Plain, {}, measured.remark().isEmpty() ? "Measuring…" : measured.remark());

    while (figures_->rowCount() > 0)
        figures_->removeRow(0);
    for (const auto& [name, value] : reading.figures) {
        QLabel* label = makeHint(name);
        label->setWordWrap(false);
        figures_->addRow(label, makeParagraph(value));
    }
    showText(*notes_, sentencesOf(reading.notes));
    setCovers(reading.overSpectrum, reading.overPlot);
    // What is out of date is grey, and cannot be exported.
    for (QWidget* part : std::initializer_list<QWidget*>{card_, figures_->parentWidget(), notes_})
        part->setEnabled(measured.state() != Result::State::Stale || !measured.value());
    for (QWidget* cover : covers_)
        if (cover != nullptr)
            setOutOfDate(*cover, !measured.isCurrent());
    exports_->setEnabled(isAnswered && measured.isCurrent());
}

void MeasurePage::showRefusal(const NoAnswer& refusal) {
    card_->tell(Card::Tone::Warning, refusal.foundNothing() ? "Nothing was found" : "Something is missing",
                capitalized(refusal.what()) + '.');
    const auto offer = [this](const QString& text, const QString& command) {
        offer_->setText(text);
        offer_->show();
        accept_ = [this, command] { workbench_.run(command); };
    };
    const bool hasRegion = workspace_.current().settings().preparation.region.has_value();
    if (refusal.missing() == NoAnswer::Missing::Calibration)
        offer("Type the pixel size…", "calibrate");
    else if (refusal.missing() == NoAnswer::Missing::EqualShapes && !second())
        offer("Open the other file…", "open");
    else if ((refusal.missing() == NoAnswer::Missing::Lattice ||
              refusal.missing() == NoAnswer::Missing::EqualShapes) &&
             !hasRegion)
        offer("Choose a region", "region");
}

void MeasurePage::setCovers(QWidget* overSpectrum, QWidget* overPlot) {
    for (std::size_t place = 0; const auto& [part, cover] : {std::pair(Panes::Part::Spectrum, overSpectrum),
                                                             std::pair(Panes::Part::Plot, overPlot)}) {
        const QWidget* before = std::exchange(covers_.at(place++), cover);
        if (cover != nullptr)
            workbench_.panes().cover(part, cover);
        else if (before != nullptr)
            workbench_.panes().uncover(before);
    }
}

QLineEdit* MeasurePage::addNumber(const QString& id, const QString& name, const QString& empty,
                                  const std::function<void(std::optional<double>)>& typed) {
    auto* edit = new QLineEdit;
    edit->setObjectName(id);
    edit->setAccessibleName(name);
    edit->setPlaceholderText(empty);
    form_->addRow(name, edit);
    connect(edit, &QLineEdit::editingFinished, this, [this, edit, typed] {
        if (!edit->isModified())
            return;
        const QString text = edit->text().trimmed();
        const std::optional<double> number = typedNumber(text);
        edit->setModified(false);
        if (text.isEmpty() || number >= 0)
            typed(number);
        else
            workbench_.banner().showError("'" + text + "' is not a number such as 2.7 or 1000");
        refresh();
    });
    return edit;
}

void MeasurePage::showNumber(QLineEdit& edit, std::optional<double> number) {
    if (!edit.isModified())
        edit.setText(number ? numberText(*number, 6) : QString());
}

QComboBox* MeasurePage::addChoice(const QString& id, const QString& name, const QStringList& items,
                                  const std::function<void(int)>& chosen) {
    QComboBox* combo = makeCombo(id, name, {});
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    combo->addItems(items);
    form_->addRow(name, combo);
    connect(combo, &QComboBox::activated, this, chosen);
    return combo;
}

QAbstractButton* MeasurePage::addTick(const QString& id, const QString& text,
                                      const std::function<void(bool)>& ticked) {
    auto* box = new QCheckBox(text);
    box->setObjectName(id);
    form_->addRow(box);
    connect(box, &QCheckBox::clicked, this, ticked);
    return box;
}

} // namespace fftscope
