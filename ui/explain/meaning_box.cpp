#include "ui/explain/meaning_box.h"

#include "ui/explain/evidence_box.h"
#include "ui/model/strings.h"
#include "ui/model/typed_text.h"
#include "ui/shell/dialogs.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolTip>

namespace fftscope {

MeaningBox::MeaningBox(ExplainModel& model)
    : model_(model),
      operations_(makeCombo("explainOperation", "What was meant", "What the output was meant to be")),
      tolerance_(new QLineEdit), convolution_(new QWidget),
      kernel_(makePasteBox("pastedKernel", "Pasted kernel", {}, 3)),
      modes_(makeCombo("convolutionMode", "Mode",
                       "As in SciPy. Unless you choose, the output's size decides.")) {
    // In the order of Operation.
    operations_->addItems({"One transform", "A round trip", "A convolution", "A correlation"});
    modes_->addItem("Mode by size");
    for (const ConvolutionMode mode : allConvolutionModes)
        modes_->addItem(capitalized(qt(nameOf(mode))));
    tolerance_->setObjectName("explainTolerance");
    tolerance_->setAccessibleName("Tolerance");
    tolerance_->setPlaceholderText("rounding");
    tolerance_->setToolTip("The relative L2 error that counts as a match, such as 1e-4.\n"
                           "Left empty, it is what rounding and the printed digits allow.");
    tolerance_->setFixedWidth(fontMetrics().horizontalAdvance("rounding00"));

    auto* grid = new QGridLayout(convolution_);
    grid->setContentsMargins({});
    grid->addWidget(new QLabel("Kernel:"), 0, 0, Qt::AlignTop);
    grid->addWidget(kernel_, 0, 1, 2, 1);
    grid->addWidget(makeButton(*this, "chooseKernel", "From a file…", "Choose the kernel's file",
                               [this] {
                                   askForFiles(
                                       *window(), "Choose the kernel", {"All files (*)"},
                                       [this](const QStringList& paths) {
                                           edit([&](Meaning& meaning) { meaning.kernel = {paths.first()}; });
                                       });
                               }),
                    0, 2);
    grid->addWidget(modes_, 1, 2);
    auto* row = new QHBoxLayout;
    row->addWidget(new QLabel("Should be"));
    operations_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    row->addWidget(operations_, 1);
    row->addWidget(new QLabel("±"));
    row->addWidget(tolerance_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(convolution_);

    connect(kernel_, &QPlainTextEdit::textChanged, &pause_, qOverload<>(&QTimer::start));
    connect(&pause_, &QTimer::timeout, this, [this] {
        edit([this](Meaning& meaning) { meaning.kernel = {.text = kernel_->toPlainText()}; });
    });
    connect(operations_, &QComboBox::activated, this, [this](int index) {
        edit([index](Meaning& meaning) { meaning.operation = static_cast<Operation>(index); });
    });
    connect(modes_, &QComboBox::activated, this, [this](int index) {
        edit([index](Meaning& meaning) {
            meaning.mode = index > 0 ? std::optional(allConvolutionModes.at(index - 1)) : std::nullopt;
        });
    });
    connect(tolerance_, &QLineEdit::editingFinished, this, &MeaningBox::typeTolerance);
    connect(&model, &Result::changed, this, &MeaningBox::refresh);
    refresh();
}

void MeaningBox::edit(const std::function<void(Meaning&)>& change) {
    Meaning meaning = model_.meaning();
    change(meaning);
    model_.setMeaning(meaning);
}

void MeaningBox::typeTolerance() {
    if (!tolerance_->isModified())
        return;
    const QString text = tolerance_->text().trimmed();
    const std::optional<double> value = typedNumber(text);
    tolerance_->setModified(false);
    if (text.isEmpty() || value > 0)
        return edit([&](Meaning& meaning) { meaning.rtol = value; });
    QToolTip::showText(tolerance_->mapToGlobal(QPoint()), "A tolerance is a positive number, such as 1e-4.",
                       tolerance_);
    refresh();
}

void MeaningBox::refresh() {
    const Meaning& meaning = model_.meaning();
    const bool isDiff = model_.pair() && model_.pair()->isDiff;
    operations_->setCurrentIndex(isDiff ? 0 : static_cast<int>(meaning.operation));
    operations_->setEnabled(!isDiff);
    modes_->setCurrentIndex(meaning.mode ? 1 + static_cast<int>(*meaning.mode) : 0);
    convolution_->setVisible(!isDiff && meaning.request().hasKernel());
    if (!tolerance_->isModified())
        tolerance_->setText(meaning.rtol ? numberText(*meaning.rtol, 6) : QString());
    kernel_->setPlaceholderText(
        meaning.kernel.isPasted() ? "1 2 1" : "Read from " + QFileInfo(meaning.kernel.path).fileName());
    if (!pause_.isActive() && kernel_->toPlainText() != meaning.kernel.text) {
        kernel_->setPlainText(meaning.kernel.text);
        pause_.stop();
    }
}

} // namespace fftscope
