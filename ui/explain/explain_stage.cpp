#include "ui/explain/explain_stage.h"

#include "ui/model/strings.h"
#include "ui/theme/controls.h"
#include "ui/view/levels.h"

#include <QApplication>
#include <QGridLayout>
#include <QKeyEvent>
#include <QPushButton>

namespace fftscope {
namespace {

bool isTyping() {
    const QWidget* focus = QApplication::focusWidget();
    return focus != nullptr && focus->testAttribute(Qt::WA_InputMethodEnabled);
}

/// With `errors`, whose digits those of the two values may be too few to give.
QString describeBoth(const Shape& position, const FieldPane& right, const Field& theirs,
                     const Field& errors) {
    const Field& truth = right.view().field();
    const auto valueOf = [&](const Field& field, int digits) {
        const Complex128 value =
            field && field.shape() == truth.shape() ? field.at(position) : Complex128(NAN);
        return std::isnan(std::abs(value)) ? QString("none") : qt(describeComplex(value, digits));
    };
    return QString("%1 %2    %3 %4    yours %5    difference %6")
        .arg(truth.isSpectrum() ? "bin" : "index", qt(describePosition(position)),
             right.title().startsWith("Replayed") ? "replayed" : "expected", valueOf(truth, 7),
             valueOf(theirs, 7), valueOf(errors, 3));
}

} // namespace

ExplainStage::Row::Row(const QString& id)
    : right(new FieldPane({}, values)), theirs(new FieldPane({}, values)), error(new FieldPane({}, errors)) {
    right->setObjectName(id + "Right");
    theirs->setObjectName(id + "Theirs");
    error->setObjectName(id + "Error");
    right->hideSharedControls();
    error->view().setSymbol("error");
}

ExplainStage::ExplainStage(const QString& id)
    : controls_(new QWidget(this)), replay_(new QPushButton("Replay")),
      quantities_(makeQuantityCombo(id + "Quantity")), grid_(new QGridLayout(this)), outputs_(id),
      inputs_(id + "Input") {
    setObjectName(id + "Stage");
    setFocusProxy(&outputs_.right->view());
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Mid);
    grid_->setContentsMargins({});
    grid_->setSpacing(1);
    outputs_.right->addControl(quantities_);
    for (Row* row : {&outputs_, &inputs_})
        for (FieldPane* pane : row->panes()) {
            pane->setParent(this);
            // Equal panes make equal pictures, which blinking and linked zoom rely on.
            pane->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
            pane->view().setQuantityList(quantities_);
            pane->view().setReadout([this, row](const Shape& position) {
                const bool replays = replay_->isEnabled() && replay_->isChecked();
                return describeBoth(position, *row->right, row->own,
                                    row == &inputs_ ? found_->inputError
                                    : replays       ? found_->remainingError
                                                    : found_->error);
            });
        }

    replay_->setObjectName("replay");
    replay_->setCheckable(true);
    replay_->setShortcut(QKeySequence("Alt+R"));
    replay_->setToolTip(
        "Commit the same faults in the reference. If they are the whole story, only rounding is left "
        "in the error map. (Alt+R)");
    auto* blink = new QPushButton("Blink (hold B)");
    blink->setObjectName("blink");
    blink->setToolTip("While this or the B key is held, your pictures show the right ones");
    auto* row = new QHBoxLayout(controls_);
    row->setContentsMargins({});
    row->addWidget(replay_);
    row->addWidget(blink);

    connect(replay_, &QPushButton::toggled, this, &ExplainStage::refresh);
    connect(quantities_, &QComboBox::activated, this, &ExplainStage::refresh);
    connect(blink, &QPushButton::pressed, this, [this] { setBlinking(true); });
    connect(blink, &QPushButton::released, this, [this] { setBlinking(false); });
    qApp->installEventFilter(this);
    refresh();
}

void ExplainStage::setFindings(const std::shared_ptr<const Findings>& findings, const QString& status) {
    if (std::exchange(found_, findings) != findings)
        refresh();
    if (!found_)
        for (FieldPane* pane : outputs_.panes())
            pane->view().setPlaceholder(status);
}

void ExplainStage::reset() {
    links_.clear();
    kind_.reset();
    replay_->setChecked(false);
    refresh();
}

void ExplainStage::jumpTo(const Shape& position) {
    outputs_.right->view().link()->jumpTo(position);
}

bool ExplainStage::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::WindowDeactivate)
        setBlinking(false);
    if ((event->type() != QEvent::KeyPress && event->type() != QEvent::KeyRelease) || !isVisible())
        return false;
    const auto& key = static_cast<const QKeyEvent&>(*event);
    const bool pressed = event->type() == QEvent::KeyPress;
    if (key.key() != Qt::Key_B || isTyping() || (pressed && key.modifiers() != Qt::NoModifier))
        return false;
    if (!key.isAutoRepeat())
        setBlinking(pressed);
    return true;
}

void ExplainStage::setBlinking(bool blinking) {
    if (std::exchange(blinking_, blinking) != blinking)
        for (Row* row : {&outputs_, &inputs_})
            showTheirs(*row);
}

void ExplainStage::link(FieldView& view, const Field& field) {
    if (!field)
        return;
    std::shared_ptr<ViewLink>& shared = links_[{field.shape(), field.frequencyAxes}];
    if (!shared)
        shared = std::make_shared<ViewLink>();
    if (view.link() != shared) {
        view.setField({}); // The old field must not give the new link its shape.
        view.setLink(shared);
    }
}

void ExplainStage::refresh() {
    replay_->setEnabled(found_ && found_->replayed);
    quantities_->setVisible(found_ && isComplex(found_->expected.values.type()));
    outputs_.right->setTitle("Expected");
    outputs_.ownTitle = "Yours";
    outputs_.error->setTitle("Error map");
    outputs_.own = found_ ? found_->theirs : Field();
    inputs_.own = found_ ? found_->received : Field();
    found_ ? showOutputs() : showRow(outputs_, {}, {}, Quantity::Real, {});
    // A plot of an input that arrived whole would only take room from the outputs.
    const bool withInputs =
        inputs_.own && found_->input && !(found_->input.rank() == 1 && found_->arrivedIntact);
    withInputs ? showInputs() : showRow(inputs_, {}, {}, Quantity::Real, {});
    arrange();
}

void ExplainStage::showOutputs() {
    const Findings& found = *found_;
    const bool replays = replay_->isEnabled() && replay_->isChecked();
    const Field& right = replays ? found.replayed : found.expected;
    const std::pair kind(right.isSpectrum(), isComplex(right.values.type()));
    if (std::exchange(kind_, kind) != kind)
        quantities_->setCurrentIndex(static_cast<int>(usualQuantity(right)));
    const Diagnosis& diagnosis = found.diagnosis;
    const Field& error = replays ? found.remainingError : found.error;
    outputs_.right->setTitle(replays ? "Replayed" : found.subject.isDiff ? "Taken as right" : "Expected");
    outputs_.ownTitle = right.halved ? "Yours  the half as stored" : "Yours";
    outputs_.error->setTitle(replays ? "Error map  after the replay" : "Error map");
    outputs_.errors->setData(replays ? found.remainingLevels : found.errorLevels, ColourMap::Viridis,
                             "log₁₀ |error|");
    showRow(outputs_, right, error, static_cast<Quantity>(quantities_->currentIndex()),
            diagnosis.operation != Operation::Transform ? "y"
            : diagnosis.transform.isForward()           ? "X"
                                                        : "x");
    // The replay is rounded as the output was, while the report's residual is not.
    if (replays && error)
        outputs_.error->view().setPlaceholder("Rounded like your output, the replay equals it.");
    shareRange(outputs_, found.expected);
}

void ExplainStage::showInputs() {
    const Findings& found = *found_;
    inputs_.right->setTitle("Your input");
    inputs_.ownTitle = "What the library received";
    inputs_.error->setTitle(found.arrivedIntact ? "Difference  only rounding" : "Difference");
    inputs_.errors->setData(found.inputErrorLevels, ColourMap::Viridis, "log₁₀ |error|");
    showRow(inputs_, found.input, found.inputError, usualQuantity(found.input),
            found.diagnosis.transform.isForward() ? "x" : "X");
    shareRange(inputs_, found.input);
}

void ExplainStage::showRow(Row& row, const Field& right, const Field& error, Quantity quantity,
                           const QString& symbol) {
    for (FieldPane* pane : {row.right, row.theirs})
        pane->view().setSymbol(symbol);
    link(row.right->view(), right);
    row.right->view().setField(right, quantity);
    showTheirs(row);
    row.error->view().setPlaceholder(!error ? "The sizes differ." : "No difference at all.");
    link(row.error->view(), error);
    row.error->view().setField(error && error.peak > 0 ? error : Field(), Quantity::LogMagnitude);
}

void ExplainStage::showTheirs(Row& row) {
    const FieldView& right = row.right->view();
    const Field field = blinking_ || !right.field() ? right.field() : row.own;
    row.theirs->setTitle(blinking_ ? row.right->title() : row.ownTitle);
    link(row.theirs->view(), field);
    row.theirs->view().setField(field, right.quantity());
}

void ExplainStage::shareRange(Row& row, const Field& right) {
    const FieldView& view = row.right->view();
    const Quantity quantity = view.quantity();
    row.measuring.start(
        [right, theirs = row.own, quantity](const Progress&) {
            std::vector<Histogram> histograms{shownHistogram(right, quantity)};
            if (theirs && theirs.peak > 0)
                histograms.push_back(shownHistogram(theirs, quantity));
            return merged(histograms);
        },
        [&row, map = defaultColourMap(right, quantity),
         label = isComplex(right.values.type()) ? quantityLabel(quantity, view.symbol()) : "value"](
            Histogram both) { row.values->setData(std::move(both), map, label); });
}

/// Plots need width, and are compared best one above the other. So are wide pictures.
void ExplainStage::arrange() {
    const Scene& scene = outputs_.right->view().scene();
    std::vector<Row*> rows{&outputs_};
    if (inputs_.right->view().field())
        rows.insert(rows.begin(), &inputs_);
    const auto sizeIn = [&](double across, double down) {
        return std::min(width() / across / scene.aspect(), height() / down);
    };
    const auto count = static_cast<double>(rows.size());
    const bool stacked = scene.field && (scene.isLine() || sizeIn(count, 3) > sizeIn(3, count));
    const bool inSquare = scene.field && !scene.isLine() && rows.size() == 1 &&
                          sizeIn(2, 2) > std::max(sizeIn(1, 3), sizeIn(3, 1));

    for (Row* row : {&outputs_, &inputs_})
        for (FieldPane* pane : row->panes()) {
            grid_->removeWidget(pane);
            pane->setVisible(std::ranges::count(rows, row) > 0);
        }
    for (int side = 0; side < std::ssize(rows); ++side)
        for (int place = 0; FieldPane* pane : rows[side]->panes()) {
            inSquare ? grid_->addWidget(pane, place / 2, place % 2, 1, place == 2 ? 2 : 1)
                     : grid_->addWidget(pane, stacked ? place : side, stacked ? side : place);
            ++place;
        }
}

} // namespace fftscope
