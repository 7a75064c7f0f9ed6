#pragma once

#include "ui/view/field_view.h"

namespace fftscope {

/// A view's mouse and keyboard: zoom, pan, slice, readout, and the turn of its tools.
class ViewNavigator : public QObject {
public:
    explicit ViewNavigator(FieldView* view);

    /// Keeps the cell under `anchor` where it is.
    static void zoomBy(FieldView& view, double factor, QPointF anchor);

private:
    bool eventFilter(QObject*, QEvent* event) override;
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    bool key(const QKeyEvent& event);
    void hover(std::optional<QPointF> point);
    void pan(QPointF pixels);
    void stepSlice(int steps);

    FieldView& view_;
    QPointer<ViewTool> dragging_;
    std::optional<QPointF> pressedAt_;
    std::optional<QPointF> hoveredAt_;
    QPointF lastPoint_;
    bool panned_ = false;
};

} // namespace fftscope
