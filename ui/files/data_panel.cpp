#include "ui/files/data_panel.h"

#include "ui/files/axis_table.h"
#include "ui/model/document.h"
#include "ui/model/strings.h"
#include "ui/view/controls.h"

#include <QAbstractItemView>
#include <QFormLayout>

namespace fftscope {

DataPanel::DataPanel(Document& document, QWidget* parent)
    : QWidget(parent), document_(document), form_(new QFormLayout), name_(new ElidedLabel),
      format_(new ElidedLabel), shape_(new ElidedLabel), type_(new ElidedLabel), range_(new ElidedLabel),
      members_(makeCombo("member", "Array", "The array of the file that is shown")),
      channels_(
          makeCombo("channel", "Channel", "Luminance weighs the stored red, green and blue by Rec. 709")) {
    setBold(*name_);
    shape_->setObjectName("dataShape");
    type_->setObjectName("dataType");
    members_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form_->addRow(name_);
    form_->addRow("Format", format_);
    form_->addRow("Shape", shape_);
    form_->addRow("Type", type_);
    form_->addRow("Range", range_);
    form_->addRow("Array", members_);
    form_->addRow("Channel", channels_);
    auto* column = new QVBoxLayout(this);
    column->addLayout(form_);
    column->addSpacing(fontMetrics().height() / 2);
    column->addWidget(new AxisTable(document));
    column->addStretch();

    connect(members_, &QComboBox::activated, this, &DataPanel::chooseMember);
    connect(channels_, &QComboBox::activated, this, &DataPanel::chooseChannel);
    connect(&document, &Document::sourceChanged, this, &DataPanel::refresh);
    connect(&document, &Document::openFailed, this, &DataPanel::refresh);
    refresh();
}

void DataPanel::refresh() {
    members_->clear();
    channels_->clear();
    if (document_.analysis()) {
        const Dataset& dataset = document_.source()->dataset();
        const Statistics& statistics = document_.analysis()->input.statistics;
        const Array& values = dataset.values;
        name_->setFullText(qt(dataset.name));
        format_->setFullText(dataset.format.empty() ? "Not from a file" : qt(dataset.format));
        shape_->setFullText(qt(describeShape(values.shape()) + ", " + describeBytes(values.bytes())));
        type_->setFullText(qt(nameOf(dataset.storedType)) + (values.type() != dataset.storedType
                                                                 ? ", read as " + qt(nameOf(values.type()))
                                                                 : ""));
        range_->setFullText(isComplex(values.type())
                                ? "|z| up to " + numberText(statistics.peak, 5)
                                : numberText(statistics.min, 5) + " to " + numberText(statistics.max, 5));
        for (const Member& member : dataset.members) {
            members_->addItem(QString("%1  (%2)").arg(qt(member.name), qt(describeShape(member.shape))));
            if (member.name == dataset.member)
                members_->setCurrentIndex(members_->count() - 1);
        }
        members_->view()->setMinimumWidth(members_->view()->sizeHintForColumn(0) +
                                          2 * fontMetrics().height());
        const QStringList colours{"Red", "Green", "Blue", "Alpha"};
        if (dataset.colour)
            channels_->addItem("Luminance", -1);
        for (int channel = 0; channel < dataset.channels && !dataset.path.empty(); ++channel)
            channels_->addItem(dataset.colour && dataset.channels <= colours.size()
                                   ? colours[channel]
                                   : QString("Channel %1").arg(channel),
                               channel);
        channels_->setCurrentIndex(
            std::max(0, channels_->findData(document_.readOptions().channel.value_or(-1))));
    }
    form_->setRowVisible(members_, members_->count() > 1);
    form_->setRowVisible(channels_, channels_->count() > 1);
}

void DataPanel::chooseMember(int index) {
    const Dataset& dataset = document_.source()->dataset();
    document_.open(qt(dataset.path), {.member = dataset.members.at(index).name});
}

void DataPanel::chooseChannel(int index) {
    const Dataset& dataset = document_.source()->dataset();
    const int channel = channels_->itemData(index).toInt();
    ReadOptions options = document_.readOptions();
    options.channel = channel >= 0 ? std::optional(channel) : std::nullopt;
    document_.open(qt(dataset.path), options,
                   [keep = document_.keepingSettings(),
                    calibration = dataset.calibration](Dataset& next, Settings& settings) {
                       if (std::ssize(calibration.axes) == next.values.rank())
                           next.calibration = calibration;
                       keep(next, settings);
                   });
}

} // namespace fftscope
