#include "ui/filter/spike_list.h"

#include "ui/profile/ring_tool.h"
#include "ui/theme/controls.h"

#include <QBoxLayout>
#include <QListWidget>

namespace fftscope {
namespace {

enum Way { Automatic, Notch, Wave };

} // namespace

SpikeList::SpikeList(Workspace& workspace, const MaskTool& tool)
    : workspace_(workspace), tool_(tool), list_(new QListWidget),
      ways_(makeBareCombo(
          "spikeRemoval", "How spikes are removed",
          "A notch also takes what the picture has near that frequency, and leaves stripes at the edges. "
          "Subtracting a fitted wave does neither, but needs a steady one. Automatic subtracts those that "
          "are steady, and notches the others.")) {
    list_->setObjectName("spikes");
    list_->setAccessibleName("Spikes");
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setSelectionMode(QAbstractItemView::NoSelection);
    ways_->addItems({"Automatic", "Notch", "Subtract a wave"});
    auto* header = new QHBoxLayout;
    QLabel* heading = makeHeading("Tick the spikes");
    heading->setContentsMargins({});
    header->addWidget(heading, 1);
    header->addWidget(ways_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(header);
    column->addWidget(list_);
    hide();

    const auto isTicked = [this](int row) { return list_->item(row)->checkState() == Qt::Checked; };
    connect(list_, &QListWidget::itemChanged, this, [=, this] { apply("Tick a Spike", isTicked); });
    connect(ways_, &QComboBox::activated, this,
            [=, this] { apply("Remove the Spikes Otherwise", isTicked, true); });
    connect(&workspace, &Workspace::markingsChanged, this, &SpikeList::refresh);
    connect(&workspace, &Workspace::sourceChanged, this, [this] { offer({}); });
}

void SpikeList::offer(std::vector<Spike> spikes) {
    spikes_ = std::move(spikes);
    const QSignalBlocker quiet(list_);
    list_->clear();
    const Field& spectrum = tool_.spectrum().scene().field;
    if (!spectrum.isSpectrum())
        spikes_.clear();
    setVisible(!spikes_.empty());
    if (spikes_.empty())
        return;
    lengths_ = workspace_.current().source()->dataset().values.shape();
    const Frequencies frequencies(spectrum);
    for (const Spike& spike : spikes_) {
        const std::vector<double> frequency = spike.peak.frequency(spectrum, frequencies);
        list_->addItem(QString("%1 at %2°, %3")
                           .arg(periodText(radiusOf(frequency), frequencies))
                           .arg(qRound(angleOf(frequency, spectrum.frequencyAxes)))
                           .arg(spike.isSteady ? "a steady wave" : "part of the picture?"));
    }
    constexpr int mostRows = 5;
    list_->setFixedHeight(std::min(mostRows, list_->count()) * (fontMetrics().height() + 4) + 4);
    apply("Remove the Spikes", [this](int row) { return spikes_[row].isSteady || isMasked(spikes_[row]); });
}

bool SpikeList::liesOn(const Mask& mask, const Spike& spike) const {
    if ((mask.kind != Mask::Kind::Notch && mask.kind != Mask::Kind::Wave) || mask.points.size() != 1)
        return false;
    const auto isNear = [&](double side) {
        return mask.points[0].size() == lengths_.size() && spike.peak.cycles.size() == lengths_.size() &&
               std::ranges::max(binsApart(mask.points[0], spike.peak.cycles, lengths_, side)) <= 1;
    };
    return isNear(1) || (tool_.isMirrored() && isNear(-1));
}

bool SpikeList::isMasked(const Spike& spike) const {
    return std::ranges::any_of(workspace_.current().markings().masks,
                               [&](const Mask& mask) { return liesOn(mask, spike); });
}

void SpikeList::apply(const QString& step, const std::function<bool(int)>& wanted, bool convert) {
    std::vector<Mask> masks = workspace_.current().markings().masks;
    const int way = ways_->currentIndex();
    for (int row = 0; row < std::ssize(spikes_); ++row) {
        const Spike& spike = spikes_[row];
        const Mask& own = way == Wave || (way == Automatic && spike.isSteady) ? spike.wave : spike.notch;
        // One that is there stays as it is, since the user may have placed or widened it.
        const auto isAtIt = [&](const Mask& mask) { return liesOn(mask, spike); };
        std::erase_if(masks, [&](const Mask& mask) {
            return isAtIt(mask) && (!wanted(row) || (convert && mask.kind != own.kind));
        });
        if (wanted(row) && std::ranges::none_of(masks, isAtIt))
            masks.push_back(own);
    }
    if (masks != workspace_.current().markings().masks)
        workspace_.current().notebook().edit(step, [&](Markings& markings) { markings.masks = masks; });
    refresh();
}

void SpikeList::refresh() {
    const QSignalBlocker quiet(list_);
    for (int row = 0; row < list_->count(); ++row)
        list_->item(row)->setCheckState(isMasked(spikes_[row]) ? Qt::Checked : Qt::Unchecked);
}

} // namespace fftscope
