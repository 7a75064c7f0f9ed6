#include "ui/model/strings.h"
#include "ui/shell/features.h"
#include "ui/shell/pane_content.h"
#include "ui/view/slice_bar.h"

#include <QRegularExpression>
#include <QStatusBar>

namespace fftscope {
namespace {

class SpectrumPanes : public QObject {
public:
    SpectrumPanes(Workbench& workbench, Workspace& workspace)
        : QObject(&workbench), workbench_(workbench), workspace_(workspace),
          input_(workbench.inputPane().view()), output_(workbench.spectrumPane().view()) {
        input_.setPlaceholder("Loading…");
        output_.setFocus();
        connect(&workspace_, &Workspace::leaving, this, &SpectrumPanes::putViewsAway);
        connect(&workspace_, &Workspace::currentChanged, this, &SpectrumPanes::bringViewsBack);
        connect(&workspace_, &Workspace::partnerChanged, this, [this] {
            if (std::exchange(isPaired_, workspace_.partner() != nullptr) != isPaired_)
                showTitles();
        });
        connect(&workspace_, &Workspace::documentsChanged, this,
                [this] { std::erase_if(views_, [](const auto& each) { return !each.first->source(); }); });
        connect(&workspace_, &Workspace::openFailed, this, [this] { keepsError_ = workspace_.isLoading(); });
        connect(&workspace_, &Workspace::allLoaded, this, [this] { keepsError_ = false; });
        connect(&workspace_, &Workspace::sourceChanged, this, &SpectrumPanes::announceSource);
        connect(&workspace_, &Workspace::analysisChanged, this, &SpectrumPanes::showAnalysis);
        connect(&workspace, &Workspace::modifiedChanged, this,
                [this] { workbench_.setWindowModified(workspace_.current().isModified()); });
        for (FieldPane* pane : {&workbench.inputPane(), &workbench.spectrumPane()}) {
            connect(&pane->sliceBar(), &SliceBar::planeChosen, this, &SpectrumPanes::choosePlane);
            connect(pane->view().link().get(), &ViewLink::changed, this,
                    [this, pane] { shareSlices(pane->view()); });
        }
    }

private:
    using Views = std::array<SavedView, 2>;

    /// What is put away belongs to the data that the document held then.
    struct Kept {
        int dataSerial;
        Views views;
    };

    void putViewsAway(bool keepsView) {
        const Document& document = workspace_.current();
        Views now{captureView(input_), captureView(output_)};
        if (document.source())
            views_[&document] = {document.dataSerial(), now};
        isSwitching_ = true;
        carried_.reset();
        if (!keepsView)
            return;
        // Side by side they share one range anyway. In turn, each would take its own, and hide the
        // difference.
        if (workspace_.partner() == nullptr) {
            now[0].range = input_.contrast()->range();
            now[1].range = output_.contrast()->range();
        }
        carried_ = now;
    }

    void bringViewsBack() {
        isSwitching_ = false;
        const Document& document = workspace_.current();
        std::optional<Views> views = carried_;
        if (const auto kept = views_.find(&document); !views && kept != views_.end())
            if (kept->second.dataSerial == document.dataSerial() || document.isLive())
                views = kept->second.views;
        for (std::size_t side = 0; FieldView* view : {&input_, &output_}) {
            if (views && std::ssize(views->at(side).plane.position) == view->field().rank())
                restoreView(*view, views->at(side));
            else
                view->contrast()->setLocked(false);
            ++side;
        }
    }

    void announceSource() {
        const Analysis& analysis = *workspace_.current().analysis();
        const Dataset& dataset = analysis.source->dataset();
        workbench_.statusBar()->clearMessage();
        input_.setPlaceholder({});
        // Neither the sample that stands in for a first file that failed, nor the files that were opened
        // together with it, must hide why.
        const bool keepsError = std::exchange(keepsError_, keepsError_ && workspace_.isLoading());
        if (input_.field() && !keepsError)
            workbench_.banner().hide();
        // A rerun's output or the next file of a series keeps the view.
        if (isSwitching_ || !input_.field() || input_.field().shape() != dataset.values.shape()) {
            input_.link()->reset();
            output_.link()->reset();
            axes_.clear();
        }
        input_.link()->setSides(dataset.sides);
        output_.link()->setSides(dataset.sides);
        if (const QString notes = sentencesOf(dataset.notes);
            !notes.isEmpty() && !keepsError && !views_.contains(&workspace_.current()))
            workbench_.banner().showNotice(
                QString(notes)
                    .replace(QRegularExpression("--(dataset|channel) chooses"), "the Data tab chooses")
                    .replace("; --", "; on the command line, --"));
        if (analysis.input.statistics.nonFinite > 0)
            workbench_.banner().showNotice(
                qt(describeNonFinite(analysis.input.statistics, dataset.values.shape())) +
                    ". One is enough to spoil every bin of its transform.",
                {{"Replace with the mean",
                  [this] { workspace_.current().replaceNonFinite(Replacement::Mean); }},
                 {"Replace with 0", [this] { workspace_.current().replaceNonFinite(Replacement::Zero); }}});
    }

    void showAnalysis() {
        const Analysis& analysis = *workspace_.current().analysis();
        const bool forward = analysis.transform.isForward();
        const Field input = shownInput(analysis);
        const bool turned = std::exchange(forward_, forward) != forward || isSwitching_;
        const bool complex = isComplex(input.values.type());
        if (turned)
            input_.link()->reset(); // To the middle slice, where centred k-space has DC.
        input_.setUnit(unitText(analysis.source->dataset().valueUnit));
        input_.setSymbol(forward ? "x" : "X");
        if (const Field& shown = input_.field();
            turned || !shown || complex != isComplex(shown.values.type()))
            show(input_, input,
                 complex ? (forward ? Quantity::Magnitude : Quantity::LogMagnitude) : Quantity::Real);
        else if (shown.values.storage() != input.values.storage() || shown.calibration != input.calibration ||
                 shown.frequencyAxes != input.frequencyAxes || shown.centred != input.centred ||
                 shown.lengths != input.lengths)
            show(input_, input, input_.quantity());

        output_.setSymbol(forward ? "X" : "x");
        Quantity quantity = output_.quantity();
        if (!forward && analysis.transform.real)
            quantity = Quantity::Real;
        else if (turned)
            quantity = forward ? Quantity::LogMagnitude : Quantity::Magnitude;
        show(output_, analysis.spectrum,
             offers(analysis.spectrum, quantity) ? quantity : Quantity::LogMagnitude);

        showTitles();
        if (std::exchange(note_, analysis.note) != analysis.note && !note_.empty())
            workbench_.banner().showNotice(capitalized(qt(note_)) + ".");
        if (const Axes& axes = analysis.transform.axes;
            std::exchange(axes_, axes) != axes && axes.size() == 2)
            showPlane(axes[0], axes[1]);
    }

    void show(FieldView& view, const Field& field, Quantity quantity) const {
        // Colours that were chosen for one quantity need not suit another.
        if (view.field() && view.quantity() != quantity)
            view.contrast()->setMap(std::nullopt);
        // Another document's picture must not stay under this one's markings. In a flip it does for a moment,
        // because a blank between the two would hide their difference.
        if (isSwitching_ && !carried_)
            view.setField({}, quantity);
        view.setField(field, quantity);
        if (view.link()->shape().empty())
            view.link()->adopt(field);
    }

    void showTitles() {
        const Analysis& analysis = *workspace_.current().analysis();
        const QString name = qt(analysis.source->dataset().name);
        workbench_.setWindowTitle(QString(name).replace("[*]", "[*][*]") + "[*] — fftscope");
        workbench_.inputPane().setTitle(inputTitle(analysis, isPaired_ ? name : QString()));
        workbench_.spectrumPane().setTitle(outputTitle(analysis, isPaired_ ? name : QString()));
    }

    void showPlane(int rowAxis, int columnAxis) {
        input_.link()->setPlaneAxes(rowAxis, columnAxis);
        output_.link()->setPlaneAxes(rowAxis, columnAxis);
    }

    /// A slice-by-slice transform follows the plane.
    void choosePlane(int rowAxis, int columnAxis) {
        showPlane(rowAxis, columnAxis);
        // The list may still be that of earlier data of a higher rank.
        if (axes_.size() == 2 && columnAxis < workspace_.current().source()->dataset().values.rank())
            workspace_.current().edit(
                [&](Settings& settings) { settings.transform.setAxes({rowAxis, columnAxis}); });
    }

    /// Along an axis that is not transformed, both panes show the same slice.
    void shareSlices(const FieldView& from) {
        ViewLink& to = *(&from == &input_ ? output_ : input_).link();
        const Shape shape = from.link()->shape();
        const Plane plane = from.link()->plane();
        for (int axis = 0; shape.size() == to.shape().size() && axis < std::ssize(shape); ++axis)
            if (!contains(axes_, axis) && shape[axis] == to.shape()[axis])
                to.setSlice(axis, plane.position[axis]);
    }

    Workbench& workbench_;
    Workspace& workspace_;
    FieldView& input_;
    FieldView& output_;
    std::map<const Document*, Kept> views_;
    std::optional<Views> carried_;
    /// Between `leaving` and `currentChanged`.
    bool isSwitching_ = false;
    bool isPaired_ = false;
    bool keepsError_ = false;
    bool forward_ = true;
    Axes axes_;
    std::string note_;
};

} // namespace

void addSpectrumPanes(Workbench& workbench, Workspace& workspace) {
    new SpectrumPanes(workbench, workspace);
}

} // namespace fftscope
