#include "ui/documents/features.h"
#include "ui/features.h"
#include "ui/files/exporter.h"
#include "ui/filter/colour_box.h"
#include "ui/filter/mask_editor.h"
#include "ui/filter/spike_list.h"
#include "ui/model/results/filter_result.h"
#include "ui/model/strings.h"
#include "ui/shell/chip.h"
#include "ui/theme/controls.h"
#include "ui/theme/theme.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QPushButton>
#include <QSplitter>
#include <QToolButton>

namespace fftscope {
namespace {

using Menu = Workbench::Menu;
using Kind = Mask::Kind;
using Part = Panes::Part;

enum Shown { Result, Removed, Both, Input };

struct Pen {
    std::optional<Kind> kind;
    const char* name;
    const char* instruction;
};

constexpr std::array<Pen, 9> pens{{
    {Kind::Notch, "Notch",
     "Click a spike in the spectrum. Drag a notch to move it, or its rim to resize it."},
    {Kind::Wave, "Wave",
     "Click a spike. One sinusoid is fitted there and subtracted, which leaves no stripes at the edges."},
    {Kind::Keep, "Keep spot",
     "Click each spot to keep. All else is removed, the mean too unless you click DC."},
    {Kind::LowPass, "Low-pass", "Click or drag to the highest frequency to keep."},
    {Kind::HighPass, "High-pass", "Click or drag to the lowest frequency to keep."},
    {Kind::BandPass, "Band-pass", "Drag from the lowest to the highest frequency to keep."},
    {Kind::Brush, "Brush", "Paint over the frequencies to remove."},
    {Kind::Wedge, "Wedge", "Click a direction to remove, and drag to widen it."},
    {std::nullopt, "Adjust", "Drag the spectrum, or the edge of a mask."},
}};

class FilterPanel : public QWidget {
public:
    FilterPanel(Workbench& workbench, Workspace& workspace, Exporter& exporter, std::vector<FieldView*> views)
        : workbench_(workbench), workspace_(workspace),
          tool_(new MaskTool(std::move(views), workspace, this)), hint_(makeHint()), share_(makeParagraph()),
          shown_(makeCombo("filterShown", "Beside the spectrum", "What is shown in place of the image")),
          panes_(new QSplitter(Qt::Vertical)), result_(makePane("filtered", "Filtered")),
          removed_(makePane("removed", "Removed")) {
        workbench.panes().keep(panes_);
        share_->setObjectName("removedShare");
        shown_->addItems({"Show the filtered data", "Show what was removed", "Show both", "Show the input"});
        auto* editor = new MaskEditor(workspace, *tool_);

        auto* column = new QVBoxLayout(this);
        tools_->setLayout(makeTools());
        column->addWidget(tools_);
        column->addWidget(hint_);
        column->addWidget(spikes_ = new SpikeList(workspace, *tool_));
        column->addWidget(editor, 1);
        column->addLayout(makeButtons(*editor));
        column->addWidget(share_);
        column->addWidget(shown_);
        auto* last = new QHBoxLayout(export_);
        last->setContentsMargins({});
        last->addWidget(makeButton(*this, "exportFiltered", "Export…",
                                   "Save the filtered data with its calibration",
                                   [this, &exporter] { exporter.saveValues(result_->view()); }));
        last->addWidget(makeButton(*this, "openFiltered", "Open as a document",
                                   "Open the filtered data in a tab of its own",
                                   [this] { openAsDocument(workbench_, workspace_, result_->view()); }));
        column->addWidget(export_);
        column->addWidget(new ColourBox(workspace, exporter, result_->view()));

        panel_ = &workbench.addPanel(
            Menu::Measure,
            {"filter", "&Filter", QKeySequence("F8"), "Mask frequencies, and watch the inverse"}, this,
            {.tab = "Filter"});
        workbench.addPanelTool(*panel_, "Filter", "filter");
        connect(&panel_->command(), &QAction::toggled, this, [this](bool on) {
            tool_->setActive(on);
            arrange();
        });
        connect(panel_, &Panel::inFrontChanged, this, &FilterPanel::want);
        connect(&workbench, &Workbench::stageChanged, this, &FilterPanel::want);
        connect(&workspace, &Workspace::markingsChanged, this, &FilterPanel::want);
        workbench.addChip(chip_);
        chip_->hide();
        connect(chip_, &Chip::clicked, &panel_->command(), &QAction::trigger);
        connect(shown_, &QComboBox::activated, this, [this] {
            workbench_.panes().uncover(panes_); // Its focus proxy is about to change.
            arrange();
            panes_->setSizes({10000, 10000});
        });
        connect(&workspace, &Workspace::currentChanged, this, &FilterPanel::want);
        workspace.onResult<FilterResult>(this, [this] { showResult(); });
        connect(tool_, &MaskTool::sceneChanged, this, &FilterPanel::showHint);
        connect(&workspace, &Workspace::markingsChanged, this, [this] {
            // With no mask, what was removed is only rounding.
            if (workspace_.current().markings().masks.empty() && shown_->currentIndex() != Input)
                shown_->setCurrentIndex(Result);
        });
        arrange();
    }

private:
    FilterResult& result() const { return workspace_.current().result<FilterResult>(); }

    /// Behind another tab it goes on for as long as there are masks.
    void want() {
        const std::size_t count =
            workbench_.mode() == Mode::Explore ? workspace_.current().markings().masks.size() : 0;
        chip_->say(count == 1 ? "1 mask" : QString("%1 masks").arg(count), true);
        chip_->setVisible(count > 0);
        result().setWanted(panel_->isInFront() || count > 0);
        arrange();
    }

    FieldPane* makePane(const QString& id, const QString& title) {
        auto* pane = new FieldPane(title);
        pane->setObjectName(id);
        pane->view().setSymbol("x");
        panes_->addWidget(pane);
        return pane;
    }

    QLayout* makeTools() {
        auto* grid = new QGridLayout;
        grid->setContentsMargins({});
        grid->setSpacing(4);
        auto* group = new QButtonGroup(this);
        for (int number = 0; const Pen& pen : pens) {
            QPushButton* choice = makeButton(*this, {}, pen.name, pen.instruction, [this, &pen] {
                pen_ = &pen;
                tool_->setKind(pen.kind);
                panel_->command().setChecked(true);
                showHint();
            });
            choice->setCheckable(true);
            choice->setChecked(&pen == pen_);
            group->addButton(choice);
            grid->addWidget(choice, number / 3, number % 3);
            ++number;
        }
        tool_->setKind(pen_->kind);
        grid->addWidget(makeButton(*this, "addLines", "Skip lines",
                                   "Keep every other line of k-space, as an undersampled MRI scan does",
                                   [this] { addLines(); }),
                        3, 2);
        grid->addWidget(makeButton(*this, "findSpikes", "Find spikes",
                                   "List the spots that stand out, and remove those that are steady waves",
                                   [this] { findSpikes(); }),
                        3, 0, 1, 2);
        for (int number = 0; number < grid->count(); ++number)
            grid->itemAt(number)->widget()->setFont(smallFont(font()));
        return grid;
    }

    QLayout* makeButtons(MaskEditor& editor) {
        QUndoGroup& history = workspace_.history();
        QPushButton* undo = makeButton(*this, "undoMask", "Undo", "Take back the last change (Ctrl+Z)",
                                       [&history] { history.undo(); });
        QPushButton* redo = makeButton(*this, "redoMask", "Redo", "Make it again (Ctrl+Shift+Z)",
                                       [&history] { history.redo(); });
        connect(&history, &QUndoGroup::canUndoChanged, undo, &QWidget::setEnabled);
        connect(&history, &QUndoGroup::canRedoChanged, redo, &QWidget::setEnabled);
        undo->setEnabled(false);
        redo->setEnabled(false);
        auto* row = new QHBoxLayout;
        row->addWidget(makeButton(*this, "removeMask", "Remove", "Remove the selected mask",
                                  [&editor] { editor.removeSelected(); }));
        row->addStretch();
        row->addWidget(undo);
        row->addWidget(redo);
        return row;
    }

    void addLines() {
        const Plane& plane = tool_->spectrum().scene().plane;
        const Mask lines{.kind = Kind::Lines,
                         .rowAxis = plane.rowAxis < 0 ? plane.columnAxis : plane.rowAxis,
                         .columnAxis = plane.columnAxis};
        workspace_.current().notebook().edit("Skip Lines",
                                             [&](Markings& markings) { markings.masks.push_back(lines); });
        tool_->select(static_cast<int>(workspace_.current().markings().masks.size()) - 1);
    }

    void findSpikes() {
        result().findSpikes(
            workbench_.inputPane().view().link()->plane().position, [this](const std::vector<Spike>& spikes) {
                spikes_->offer(spikes);
                if (spikes.empty())
                    workbench_.banner().showNotice("No spike stands out from its surroundings.");
            });
    }

    /// Of k-space, the image is the inverse transform.
    Part imageSide() const {
        const auto& shown = workspace_.current().analysis();
        return shown && !shown->transform.isForward() ? Part::Spectrum : Part::Input;
    }

    void showHint() {
        if (!FrequencyPlane::of(tool_->spectrum()))
            hint_->setText(
                imageSide() == Part::Input
                    ? "Masks are drawn on a whole, centred spectrum with two transformed axes in view."
                    : "Masks are drawn on complex k-space with its origin in the middle (Ctrl+K).");
        else
            hint_->setText(pen_->instruction);
    }

    void showResult() {
        if (const auto& analysis = workspace_.current().analysis())
            tool_->setMirrored(analysis->transform.isForward() &&
                               !isComplex(analysis->input.field.values.type()));
        const std::optional<Filtered> filtered = result().filtered();
        const auto show = [this](FieldView& view, const Field& field) {
            const FieldPane& image =
                imageSide() == Part::Input ? workbench_.inputPane() : workbench_.spectrumPane();
            if (view.link() != image.view().link()) {
                view.setField({});
                view.setLink(image.view().link());
            }
            if (view.field().values.storage() != field.values.storage() ||
                view.field().calibration != field.calibration)
                view.setField(field, view.field() || !field ? view.quantity() : usualQuantity(field));
        };
        show(result_->view(), filtered ? filtered->result : Field());
        show(removed_->view(), filtered ? filtered->removed : Field());

        const bool stale = result().state() == Result::State::Stale;
        result_->setTitle(stale ? "Filtered  updating…" : "Filtered");
        removed_->setTitle(stale ? "Removed  updating…" : "Removed");
        setOutOfDate(*panes_, stale);
        share_->setEnabled(!stale);
        if (!filtered)
            share_->setText(result().remark());
        else if (!stale)
            share_->setText(summaryOf(*result().value()));
        arrange();
    }

    static QString summaryOf(const FilterRun& run) {
        const QString shares = run.key.masks.empty()
                                   ? QString("No masks yet: the result is the input.")
                                   : QString("Removed %1% of the energy, and %2% of the variance.")
                                         .arg(numberText(100 * run.filtered.removedShare),
                                              numberText(100 * run.filtered.removedShareWithoutMean));
        return run.plain.note.empty() ? shares : shares + ' ' + sentencesOf({run.plain.note});
    }

    void arrange() {
        const int choice = shown_->currentIndex();
        const bool ready = static_cast<bool>(result_->view().field());
        export_->setEnabled(ready && result().isCurrent());
        result_->setVisible(choice != Removed);
        removed_->setVisible(choice != Result);
        panes_->setFocusProxy(&(choice == Removed ? removed_ : result_)->view());
        // Under another tool it gives way to whatever that wants to show, and comes back with its document.
        const bool arrives = !std::exchange(wasReady_, ready) && ready;
        if (!ready || choice == Input)
            workbench_.panes().uncover(panes_);
        else if (panel_->command().isChecked() || arrives)
            workbench_.panes().cover(imageSide(), panes_);
    }

    Workbench& workbench_;
    Workspace& workspace_;
    MaskTool* tool_;
    QWidget* tools_ = new QWidget;
    QWidget* export_ = new QWidget;
    Panel* panel_ = nullptr;
    Chip* chip_ = new Chip("masksChip", "Masks", "The filtered image has been through these masks");
    QLabel* hint_;
    QLabel* share_;
    QComboBox* shown_;
    QSplitter* panes_;
    FieldPane* result_;
    FieldPane* removed_;
    SpikeList* spikes_ = nullptr;
    const Pen* pen_ = pens.data();
    bool wasReady_ = false;
};

} // namespace

void addFilterPanel(Workbench& workbench, Workspace& workspace, Exporter& exporter,
                    const std::vector<FieldView*>& slices) {
    std::vector<FieldView*> views{&workbench.inputPane().view(), &workbench.spectrumPane().view()};
    views.insert(views.end(), slices.begin(), slices.end());
    new FilterPanel(workbench, workspace, exporter, views);
}

} // namespace fftscope
