#include "ui/model/contrast.h"

namespace fftscope {

void Contrast::setData(Histogram histogram, ColourMap defaultMap, const QString& label) {
    histogram_ = std::move(histogram);
    defaultMap_ = defaultMap;
    if (!locked_ || label != label_)
        range_ = histogram_.automatic;
    label_ = label;
    emit changed();
}

void Contrast::setRange(Range range) {
    restore(range, label_);
}

void Contrast::restore(Range range, const QString& label) {
    if (!std::isfinite(range.width()) || range.width() <= 0)
        return;
    range_ = range;
    label_ = label;
    locked_ = true;
    emit changed();
}

void Contrast::setLocked(bool locked) {
    if (std::exchange(locked_, locked) == locked)
        return;
    if (!locked)
        range_ = histogram_.automatic;
    emit changed();
}

void Contrast::setMap(std::optional<ColourMap> map) {
    if (std::exchange(chosenMap_, map) != map)
        emit changed();
}

} // namespace fftscope
