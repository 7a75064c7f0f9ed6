#include "ui/compare/repro_panel.h"

#include "ui/model/strings.h"
#include "ui/view/controls.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTableWidget>

namespace fftscope {
namespace {

const char* const invitation =
    "A library may take another route through a batch than through a single transform. "
    "Run the open data both ways on each engine to see where the bits change.";

} // namespace

ReproPanel::ReproPanel(Workbench& workbench)
    : workbench_(workbench), batches_(new QLineEdit), summary_(makeParagraph(invitation)),
      table_(makeTable("reproTable", "Batch sizes", {"Engine", "Batch", "Bits", "ULPs", "rel. L2"})),
      map_(new FieldPane("Batch − single", {}, &workbench)) {
    QStringList sizes;
    for (const Index batch : BatchSweep::defaultBatches())
        sizes << QString::number(batch);
    batches_->setObjectName("batches");
    batches_->setAccessibleName("Batch sizes");
    batches_->setText(sizes.join(", "));
    summary_->setObjectName("reproSummary");
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->horizontalHeaderItem(3)->setToolTip(
        "The largest difference, in units of the last place of the spectrum's RMS.\n"
        "In brackets, in units of the value's own last place, which is huge for values near zero.");
    map_->hide();
    map_->setObjectName("reproMap");
    map_->view().setSymbol("error");
    map_->view().setLink(workbench.spectrumPane().view().link());
    map_->view().contrast()->setMap(ColourMap::Viridis);
    auto* run = new QPushButton("Run");
    run->setObjectName("runRepro");
    run->setToolTip("Transform the data alone, and in a batch of each of these sizes");

    auto* row = new QHBoxLayout;
    row->addWidget(new QLabel("Batch sizes"));
    row->addWidget(batches_, 1);
    row->addWidget(run);
    auto* column = new QVBoxLayout(this);
    column->addWidget(summary_);
    column->addLayout(row);
    column->addWidget(table_, 1);

    QDockWidget* dock = workbench.addPanel(Workbench::Menu::Check,
                                           {"repro", "&Reproducibility", QKeySequence("F7"),
                                            "See at which batch sizes each engine's bits change"},
                                           this);
    connect(dock, &QDockWidget::visibilityChanged, table_, [this](bool visible) {
        if (!visible)
            table_->clearSelection();
    });
    connect(run, &QPushButton::clicked, this, &ReproPanel::start);
    connect(batches_, &QLineEdit::returnPressed, this, &ReproPanel::start);
    connect(table_, &QTableWidget::itemSelectionChanged, this, &ReproPanel::showMap);
    connect(&job_, &Job::failed, this,
            [this](const QString& message) { summary_->setText(capitalized(message) + "."); });
    connect(&job_, &Job::cancelled, this, [this] { summary_->setText("The check was cancelled."); });
    connect(&workbench.document(), &Document::analysisChanged, this, [this] {
        const Analysis& now = *workbench_.document().analysis();
        if (analysis_ && (analysis_->source != now.source || analysis_->settings != now.settings))
            clear();
    });
}

void ReproPanel::clear() {
    job_.abandon();
    analysis_.reset();
    steps_.clear();
    table_->clearSelection();
    table_->setRowCount(0);
    results_.clear();
    summary_->setText(invitation);
}

void ReproPanel::start() {
    clear();
    analysis_ = workbench_.document().analysis();
    const QStringList sizes = batches_->text().split(QRegularExpression("[,;\\s]+"), Qt::SkipEmptyParts);
    if (sizes.isEmpty() || std::ranges::any_of(sizes, [](const QString& size) { return size.toInt() < 1; }))
        return summary_->setText("Batch sizes are positive whole numbers, such as 1, 2, 32, 64.");
    if (!analysis_)
        return;
    if (analysis_->input.statistics.nonFinite > 0)
        return summary_->setText("The input holds NaN or infinity, so there is nothing to compare.");
    EngineRegistry& engines = workbench_.services().engines;
    for (const std::string& id : engines.ids())
        if (const auto status = engines.known(id);
            id == EngineRegistry::hostId || (status && status->available))
            for (const QString& size : sizes)
                steps_.push_back({id, size.toInt()});
    summary_->setText("Running…");
    runStep(0, nullptr);
}

void ReproPanel::runStep(std::size_t number, const std::shared_ptr<const BatchSweep>& sweep) {
    EngineRegistry& engines = workbench_.services().engines;
    if (number == steps_.size()) {
        summary_->setText(qt(describeSweep(results_, analysis_->transform,
                                           [&](const std::string& id) { return engines.nameOf(id); })));
        if (const auto changed = std::ranges::find(results_, false, &BatchResult::identical);
            changed != results_.end() && isVisible())
            table_->selectRow(static_cast<int>(changed - results_.begin()));
        return;
    }
    const Step step = steps_[number];
    job_.start(
        [&engines, analysis = analysis_, step,
         known = number > 0 && steps_[number - 1].engine == step.engine ? sweep
                                                                        : nullptr](const Progress& progress) {
            std::shared_ptr<const BatchSweep> current = known;
            try {
                if (!current)
                    current = std::make_shared<BatchSweep>(
                        engines.engine(step.engine), analysis->transform,
                        analysis->prepared.device().download(analysis->prepared), analysis->spectrum.scale,
                        analysis->input.field.calibration);
            } catch (const Error& error) {
                return std::pair(current, BatchResult{step.engine, step.batch, error.what()});
            }
            progress.throwIfCancelled();
            return std::pair(current, current->run(step.batch));
        },
        [this, number](std::pair<std::shared_ptr<const BatchSweep>, BatchResult> made) {
            addResult(std::move(made.second));
            runStep(number + 1, made.first);
        });
}

void ReproPanel::addResult(BatchResult result) {
    const int line = table_->rowCount();
    table_->insertRow(line);
    setCell(*table_, line, 0, qt(workbench_.services().engines.nameOf(result.engine)));
    setCell(*table_, line, 1, QString::number(result.batch));
    setCell(*table_, line, 2,
            !result.failure.empty() ? "failed"
            : result.identical      ? "same"
                                    : "differ",
            qt(result.failure));
    if (result.identical) {
        result.error = {};
    } else {
        table_->item(line, 2)->setForeground(badColour(*this));
        setCell(*table_, line, 3,
                QString("%1 (%2)").arg(numberText(result.ulpsOfRms, 2),
                                       numberText(static_cast<double>(result.maxUlps), 2)));
        setCell(*table_, line, 4, numberText(result.relativeL2, 2));
    }
    results_.push_back(std::move(result));
}

void ReproPanel::showMap() {
    const auto selected = table_->selectedItems();
    const BatchResult* result = selected.isEmpty() ? nullptr : &results_.at(selected.first()->row());
    Field error = result != nullptr ? result->error : Field();
    if (error) {
        error.centred = analysis_->spectrum.centred;
        error.storedHalfOnly = analysis_->spectrum.storedHalfOnly;
        map_->setTitle(QString("%1: batch %2 − single")
                           .arg(qt(workbench_.services().engines.nameOf(result->engine)))
                           .arg(result->batch));
        workbench_.showBesideSpectrum(map_);
    } else if (workbench_.besideSpectrum() == map_) {
        workbench_.showBesideSpectrum(nullptr);
    }
    map_->view().setField(error);
}

} // namespace fftscope
