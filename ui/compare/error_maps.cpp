#include "ui/compare/error_maps.h"

#include "ui/model/strings.h"
#include "ui/view/controls.h"
#include "ui/view/range_bar.h"

#include <QGridLayout>
#include <QToolButton>

namespace fftscope {
namespace {

constexpr std::array scaleLabels{"log₁₀ |error|", "log₁₀ |error|/RMS", "error (rad)"};

struct Maps {
    std::vector<ErrorMaps::Map> maps;
    Histogram histogram;
};

Maps makeMaps(const Comparison& comparison, const std::vector<Contender>& rows, const QStringList& pair,
              ErrorKind kind) {
    Maps result;
    std::vector<Histogram> histograms;
    const auto add = [&](const std::string& id, const std::string& title, const Difference& difference) {
        const ErrorMap map = comparison.map(difference, kind);
        result.maps.push_back({id, qt(title), map, difference.identical});
        if (map.field.peak > 0)
            histograms.push_back(histogramOf(map.field, map.quantity));
    };
    for (const Contender& row : rows)
        add(row.id, row.name, row.difference);
    if (pair.size() == 2) {
        const Contender& first = *std::ranges::find(rows, pair[0].toStdString(), &Contender::id);
        const Contender& second = *std::ranges::find(rows, pair[1].toStdString(), &Contender::id);
        add("pair", first.name + " − " + second.name, comparison.between(first, second));
    }
    if (!histograms.empty())
        result.histogram = merged(histograms);
    return result;
}

} // namespace

ErrorMaps::ErrorMaps(Workbench& workbench, CompareModel& model)
    : workbench_(workbench), model_(model),
      kinds_(makeCombo("errorKind", "Kind of error",
                       "What the maps show. Phase is grey where the magnitude is only noise.")),
      pairs_(makeCombo("pair", "Pair", "The two results whose difference is the last map")),
      grid_(new QGridLayout) {
    kinds_->addItems({"Absolute error", "Relative to RMS", "Phase error"});
    pairs_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* choices = new QHBoxLayout;
    choices->addWidget(kinds_);
    choices->addWidget(pairs_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(choices);
    column->addLayout(grid_, 1);
    column->addWidget(new RangeBar(contrast_));
    grid_->setSpacing(4);

    connect(kinds_, &QComboBox::activated, this, &ErrorMaps::compute);
    connect(pairs_, &QComboBox::activated, this, [this] {
        chosenPair_ = pairs_->currentData().toStringList();
        compute();
    });
    connect(&model, &CompareModel::changed, this, &ErrorMaps::compute);
    connect(&workbench.document(), &Document::analysisChanged, this, &ErrorMaps::showMaps);
    connect(&job_, &Job::failed, &workbench.banner(), &Banner::showError);
    compute();
}

void ErrorMaps::listPairs() {
    pairs_->clear();
    const std::vector<Contender>& rows = model_.rows();
    for (auto first = rows.begin(); first != rows.end(); ++first)
        for (auto second = first + 1; second != rows.end(); ++second)
            if (first->failure.empty() && second->failure.empty())
                pairs_->addItem(qt(first->name + " − " + second->name),
                                QStringList{qt(first->id), qt(second->id)});
    pairs_->setCurrentIndex(std::max(0, pairs_->findData(chosenPair_)));
    pairs_->setVisible(pairs_->count() > 0);
}

void ErrorMaps::compute() {
    listPairs();
    std::vector<Contender> rows = model_.rows();
    std::erase_if(rows, [](const Contender& row) { return !row.failure.empty(); });
    findChild<RangeBar*>()->setVisible(!rows.empty());
    kinds_->setVisible(!rows.empty());
    if (rows.empty()) {
        job_.abandon();
        maps_.clear();
        return showMaps();
    }
    const int kind = kinds_->currentIndex();
    job_.start(
        [comparison = model_.comparison(), rows, pair = pairs_->currentData().toStringList(),
         kind](const Progress&) { return makeMaps(*comparison, rows, pair, static_cast<ErrorKind>(kind)); },
        [this, kind](Maps made) {
            maps_ = std::move(made.maps);
            contrast_->setData(made.histogram,
                               static_cast<ErrorKind>(kind) == ErrorKind::Phase ? ColourMap::Diverging
                                                                                : ColourMap::Viridis,
                               scaleLabels.at(kind));
            showMaps();
        });
}

ErrorMaps::Tile ErrorMaps::makeTile(std::size_t number) {
    const Tile tile{new QWidget(this), new FieldView(FieldView::Style::Thumbnail), new ElidedLabel};
    tile.view->setLink(workbench_.spectrumPane().view().link());
    tile.view->followContrast(contrast_);
    tile.view->setSymbol("error");
    tile.view->setToolTip("Click to enlarge");
    tile.caption->setAlignment(Qt::AlignHCenter);
    auto* column = new QVBoxLayout(tile.box);
    column->setContentsMargins({});
    column->setSpacing(1);
    column->addWidget(tile.caption);
    column->addWidget(tile.view, 1);
    connect(tile.view, &FieldView::clicked, this, [this, number] { enlarge(maps_.at(number).id); });
    return tile;
}

void ErrorMaps::showMaps() {
    while (tiles_.size() < maps_.size())
        tiles_.push_back(makeTile(tiles_.size()));
    const int across = maps_.size() > 4 ? 3 : 2;
    for (int number = 0; number < std::ssize(tiles_); ++number) {
        const Tile& tile = tiles_[number];
        grid_->removeWidget(tile.box);
        tile.box->setVisible(number < std::ssize(maps_));
        if (number >= std::ssize(maps_)) {
            tile.view->setField({});
            continue;
        }
        Map& each = maps_[number];
        each.map.field.centred = workbench_.document().analysis()->spectrum.centred;
        each.map.field.storedHalfOnly = workbench_.document().analysis()->spectrum.storedHalfOnly;
        grid_->addWidget(tile.box, number / across, number % across);
        tile.caption->setFullText(each.title + (each.empty ? ": none" : ""));
        tile.view->setObjectName("map-" + qt(each.id));
        tile.view->setAccessibleName("Error map of " + each.title);
        tile.view->setField(each.map.field, each.map.quantity);
    }
    emit changed();
    if (enlarged_ != nullptr) {
        const auto shown = std::ranges::find(maps_, enlargedId_, &Map::id);
        if (shown == maps_.end())
            return enlarged_->view().setField({});
        enlarged_->setTitle(shown->id == "pair" ? shown->title : shown->title + " − reference");
        enlarged_->view().setField(shown->map.field, shown->map.quantity);
    }
}

void ErrorMaps::enlarge(const std::string& id) {
    if (enlarged_ == nullptr) {
        enlarged_ = new FieldPane("Error", contrast_, &workbench_);
        enlarged_->setObjectName("enlargedMap");
        enlarged_->view().setLink(workbench_.spectrumPane().view().link());
        enlarged_->view().setSymbol("error");
        enlarged_->view().setPlaceholder("This map appears when the comparison has run.");
        auto* back = new QToolButton;
        back->setText("Back to the input");
        connect(back, &QToolButton::clicked, this, [this] { workbench_.showBesideSpectrum(nullptr); });
        enlarged_->addControl(back);
    }
    enlargedId_ = id;
    workbench_.showBesideSpectrum(enlarged_);
    showMaps();
}

} // namespace fftscope
