#include "ui/model/view_link.h"

namespace fftscope {

void ViewLink::adopt(const Field& field) {
    const Shape shape = field.shape();
    const Shape home = field.home();
    if (shape == shape_ && home == home_ && field.frequencyAxes == frequencyAxes_)
        return;
    if (shape.size() != shape_.size()) {
        plane_ = Plane::through(home);
        zoom_ = {};
    } else {
        for (int axis = 0; axis < field.rank(); ++axis)
            if (shape[axis] != shape_[axis] || home[axis] != home_[axis] ||
                field.isFrequency(axis) != contains(frequencyAxes_, axis))
                plane_.position[axis] = home[axis];
    }
    shape_ = shape;
    home_ = home;
    frequencyAxes_ = field.frequencyAxes;
    cursor_ = mark_ = std::nullopt;
    emit changed();
}

void ViewLink::reset() {
    shape_.clear();
    cursor_ = mark_ = std::nullopt;
}

void ViewLink::setZoom(const Zoom& zoom) {
    if (std::exchange(zoom_, zoom) == zoom)
        return;
    if (zoom.factor <= 1)
        mark_.reset();
    emit changed();
}

void ViewLink::setPlaneAxes(int rowAxis, int columnAxis) {
    if ((plane_.rowAxis == rowAxis && plane_.columnAxis == columnAxis) || columnAxis >= std::ssize(shape_))
        return;
    plane_.rowAxis = rowAxis;
    plane_.columnAxis = columnAxis;
    zoom_ = {};
    emit changed();
}

void ViewLink::setSlice(int axis, Index position) {
    if (axis < 0 || axis >= std::ssize(shape_))
        return;
    position = std::clamp<Index>(position, 0, shape_[axis] - 1);
    if (std::exchange(plane_.position[axis], position) != position)
        emit changed();
}

void ViewLink::setCursor(const std::optional<Shape>& position) {
    if (std::exchange(cursor_, position) != position)
        emit cursorChanged();
}

void ViewLink::jumpTo(const Shape& position) {
    if (position.size() != shape_.size())
        return;
    constexpr double cellsAcross = 24;
    const auto fraction = [&](int axis) { return axis < 0 ? 0.5 : (position[axis] + 0.5) / shape_[axis]; };
    for (int axis = 0; axis < std::ssize(shape_); ++axis)
        plane_.position[axis] = std::clamp<Index>(position[axis], 0, shape_[axis] - 1);
    zoom_ = {std::max({1.0, zoom_.factor, shape_[plane_.columnAxis] / cellsAcross}),
             {fraction(plane_.columnAxis), fraction(plane_.rowAxis)}};
    mark_ = plane_.position;
    emit changed();
}

} // namespace fftscope
