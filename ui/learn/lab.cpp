#include "ui/learn/lab.h"

#include "ui/learn/convention_table.h"
#include "ui/learn/lab_source.h"
#include "ui/model/strings.h"
#include "ui/view/controls.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QPushButton>

namespace fftscope {
namespace {

constexpr std::array symbols{"x", "X", "x′"};
/// Up to this N, the input and N times the input can both be read on one scale.
constexpr Index sharedScaleLimit = 16;

struct Picture {
    Field field;
    Quantity quantity = Quantity::Real;
    Range range;
};

/// The range that shows `field` multiplied by 1 and by `gain`.
Range rangeFor(const Field& field, Quantity quantity, double gain) {
    if (field.rank() > 1 && elementCount(field.lengths) > 256) {
        Range range = histogramOf(field, quantity).automatic;
        // A generated signal's zeros come out as rounding, which would take most of the colours.
        if (quantity == Quantity::LogMagnitude)
            range.low = std::max(range.low, range.high - 5);
        return range;
    }
    const Statistics statistics = statisticsOf(field.values);
    if (statistics.peak == 0)
        return {};
    if (quantity == Quantity::LogMagnitude)
        return {std::log10(statistics.peak * gain) - 3, std::log10(statistics.peak * gain)};
    const Range range = quantity == Quantity::Magnitude ? Range{0, statistics.peak * gain}
                                                        : Range{std::min(0.0, statistics.min * gain),
                                                                std::max(0.0, statistics.max * gain)};
    // A plot has room for the values over its stems.
    const double margin = field.rank() == 1 ? 0.15 * range.width() : 0;
    return {range.low - (range.low < 0 ? margin : 0), range.high + margin};
}

/// Empty unless bins are shown that the engine did not return.
QString remarkOnMirror(const Field& spectrum) {
    if (spectrum.shape() == spectrum.values.shape())
        return {};
    return QString(" R2C returns only bins 0 to %1; the rest are their mirrored conjugates.")
        .arg(spectrum.values.shape()[spectrum.frequencyAxes.back()] - 1);
}

Settings withoutNormalization(Settings settings) {
    settings.transform.normalization = Normalization::None;
    return settings;
}

} // namespace

struct NormalizationLab::Run {
    std::shared_ptr<const Analysis> analysis;
    MeasuredConventions conventions;
    std::array<Picture, 3> pictures;
};

NormalizationLab::NormalizationLab(Workbench& workbench)
    : QWidget(&workbench), workbench_(workbench), source_(new LabSource(workbench)),
      presets_(makeCombo("labPreset", "Library", "Take the convention that a library uses by default")),
      copy_(new QPushButton("Copy as Code")), remark_(makeParagraph()),
      panes_{new FieldPane("Input"), new FieldPane("Spectrum"), new FieldPane("Round trip")},
      table_(new ConventionTable) {
    hide();
    remark_->setObjectName("labRemark");
    presets_->addItem("Choose a library…");
    for (const LibraryPreset& preset : libraryPresets())
        presets_->addItem(qt(preset.name));
    copy_->setToolTip("Copy a program that does this transform and its inverse");
    copy_->setMenu(new QMenu(copy_));
    for (const CodeTarget target : allCodeTargets)
        copy_->menu()
            ->addAction(qt(nameOf(target)), this, [this, target] { copyCode(target); })
            ->setObjectName("copyAs" + qt(nameOf(target)));
    auto* close = new QPushButton("Close");
    close->setObjectName("closeLab");
    close->setToolTip("Go back to the input and spectrum of the open data");

    auto* controls = new QHBoxLayout;
    controls->addWidget(source_, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{presets_, copy_, close})
        controls->addWidget(widget);
    auto* pictures = new QHBoxLayout;
    const std::array ids{"labInput", "labSpectrum", "labRoundTrip"};
    for (std::size_t i = 0; i < panes_.size(); ++i) {
        panes_[i]->setObjectName(ids.at(i));
        panes_[i]->view().setSymbol(symbols.at(i));
        panes_[i]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
        pictures->addWidget(panes_[i], 1);
    }
    panes_[2]->view().setLink(panes_[0]->view().link());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 4);
    column->addLayout(controls);
    column->addWidget(remark_);
    column->addLayout(pictures, 1);
    column->addWidget(table_);

    workbench.addCommand(Workbench::Menu::Learn,
                         {"lab", "&Normalization Lab", QKeySequence("F10"),
                          "See where each convention puts the factor 1/N, on values that you type"},
                         [this](bool) {
                             workbench_.showStage(this);
                             sides_.putAway("learn");
                             source_->begin();
                         });
    connect(close, &QPushButton::clicked, this, [this] {
        workbench_.showStage(nullptr);
        source_->restore();
    });
    connect(presets_, &QComboBox::activated, this, [this](int index) {
        if (index > 0)
            chooseConvention(libraryPresets()[index - 1].normalization);
        showRemark();
    });
    connect(&workbench, &Workbench::closing, this, [this] { sides_.restore(); });
    connect(table_, &ConventionTable::chosen, this, &NormalizationLab::chooseConvention);
    connect(source_, &LabSource::problem, this, [this](const QString& message) {
        problem_ = message;
        showRemark();
    });
    connect(&workbench.document(), &Document::analysisChanged, this, &NormalizationLab::follow);
    connect(&measuring_, &Job::failed, this, [this](const QString& why) { refuse(capitalized(why) + "."); });
    connect(&measuring_, &Job::cancelled, this, [this] { refuse("The round trips were cancelled."); });
    connect(&copying_, &Job::failed, this, [this](const QString& why) { remark_->setText(why + "."); });
}

void NormalizationLab::hideEvent(QHideEvent*) {
    if (workbench_.stage() != this || isHidden())
        sides_.restore();
}

void NormalizationLab::chooseConvention(Normalization normalization) {
    workbench_.document().edit([&](Settings& settings) { settings.transform.normalization = normalization; });
}

void NormalizationLab::follow() {
    const auto& analysis = workbench_.document().analysis();
    if (workbench_.stage() != this || !analysis)
        return refuse({});
    table_->setChosen(analysis->settings.transform.normalization);
    if (!analysis->transform.isForward() || !analysis->settings.keepsPhase())
        refuse(
            "The lab starts from a plain forward transform: choose R2C or C2C, with no tiles or flattening.");
    else if (analysis->input.statistics.nonFinite > 0)
        refuse("The input holds NaN or infinity, so there is nothing to measure.");
    else
        measuring_.start([analysis](const Progress& progress) { return measure(analysis, progress); },
                         [this](const Run& run) { present(run); });
}

NormalizationLab::Run NormalizationLab::measure(const std::shared_ptr<const Analysis>& analysis,
                                                const Progress& progress) {
    Run run{analysis, {analysis->transform, measureInput(*analysis)}};
    RoundTrip shown;
    for (const Normalization normalization : allConventions) {
        progress.report(static_cast<double>(run.conventions.figures.size()) / allConventions.size());
        const RoundTrip trip = runRoundTrip(*analysis, normalization);
        run.conventions.figures.push_back(trip.figures);
        if (normalization == analysis->settings.transform.normalization)
            shown = trip;
    }

    const Field input = Field::ofSamples(analysis->prepared, analysis->input.field.calibration);
    const Quantity samples =
        isComplex(analysis->source->dataset().values.type()) ? Quantity::Magnitude : Quantity::Real;
    const Quantity bins = input.rank() == 1 ? Quantity::Magnitude : Quantity::LogMagnitude;
    const Index n = analysis->transform.length();
    const bool shared = n <= sharedScaleLimit;
    const Range inputRange = rangeFor(input, samples, shared ? static_cast<double>(n) : 1);
    run.pictures = {
        {{input, samples, inputRange},
         {shown.spectrum, bins, rangeFor(shown.spectrum, bins, shared ? 1 / shown.figures.forwardFactor : 1)},
         {shown.back, samples, shared || input.rank() > 1 ? inputRange : rangeFor(shown.back, samples, 1)}}};
    return run;
}

void NormalizationLab::present(const Run& run) {
    const Analysis& analysis = *run.analysis;
    // Ranges are fitted to new data only: one that followed the convention would hide its factor.
    const bool refit = !analysis_ || analysis_->source != analysis.source ||
                       withoutNormalization(analysis_->settings) != withoutNormalization(analysis.settings);
    analysis_ = run.analysis;
    for (std::size_t i = 0; i < panes_.size(); ++i) {
        const auto& [field, quantity, range] = run.pictures.at(i);
        FieldView& view = panes_[i]->view();
        if (refit)
            view.contrast()->restore(range, quantity == Quantity::Real && !isComplex(field.values.type())
                                                ? "value"
                                                : quantityLabel(quantity, symbols.at(i)));
        view.setField(field, refit ? quantity : view.quantity());
    }
    const Shape& shape = analysis.transform.shape;
    panes_[0]->setTitle((analysis.settings.preparation == Preparation{} ? "Input" : "Input, as prepared") +
                        (shape.size() > 1 ? "  " + qt(describeShape(shape)) : ""));
    const bool overflows = shape.size() > 1 && analysis.transform.length() > sharedScaleLimit &&
                           analysis.settings.transform.normalization == Normalization::None;
    panes_[2]->setTitle(overflows ? "Round trip  off the input's scale" : "Round trip");
    table_->setFigures(run.conventions);
    copy_->setEnabled(true);
    if (const int preset = presets_->currentIndex() - 1;
        preset >= 0 && libraryPresets()[preset].normalization != analysis.settings.transform.normalization)
        presets_->setCurrentIndex(0);
    showRemark();
}

void NormalizationLab::refuse(const QString& reason) {
    measuring_.abandon();
    analysis_.reset();
    for (FieldPane* pane : panes_)
        pane->view().setField({});
    table_->clearFigures();
    copy_->setEnabled(false);
    remark_->setText(reason);
}

void NormalizationLab::showRemark() {
    QPalette colours;
    if (!problem_.isEmpty())
        colours.setColor(QPalette::WindowText, badColour(*this));
    remark_->setPalette(colours);
    if (!problem_.isEmpty())
        remark_->setText(capitalized(problem_) + ".");
    else if (analysis_)
        remark_->setText(
            QString("Computed by %1 in %2. %3%4")
                .arg(qt(analysis_->engine->info().name), qt(nameOf(analysis_->transform.precision)),
                     presets_->currentIndex() > 0
                         ? qt(libraryPresets()[presets_->currentIndex() - 1].remark)
                         : "The ranges stay locked, because automatic contrast would hide a scale factor.",
                     remarkOnMirror(analysis_->spectrum)));
}

void NormalizationLab::copyCode(CodeTarget target) {
    if (!analysis_)
        return;
    copying_.start(
        [analysis = analysis_, target](const Progress&) {
            const DeviceArray& input = analysis->prepared;
            return sourceCode(target,
                              {analysis->transform, analysis->settings.transform.normalization,
                               input.size() <= mostValuesInCode ? input.device().download(input) : Array()});
        },
        [this, target](const std::string& code) {
            QApplication::clipboard()->setText(qt(code));
            remark_->setText("The " + qt(nameOf(target)) + " program is on the clipboard.");
        });
}

} // namespace fftscope
