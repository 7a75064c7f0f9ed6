#pragma once

#include "ui/model/contrast.h"

#include <QWidget>

namespace fftscope {

/// A histogram over a colour bar, with a handle at each end of the range.
class RangeBar : public QWidget {
    Q_OBJECT

public:
    explicit RangeBar(std::shared_ptr<Contrast> contrast, QWidget* parent = nullptr);

    QSize sizeHint() const override;
    /// Where a value is drawn.
    double xOf(double value) const;

private:
    void paintEvent(QPaintEvent*) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent*) override;
    void mouseDoubleClickEvent(QMouseEvent*) override;

    QRect strip() const;
    Range span() const;

    struct Drag {
        bool lowEnd;
        /// Held still, so that the scale does not move under the mouse.
        Range span;
    };

    std::shared_ptr<Contrast> contrast_;
    std::optional<Drag> drag_;
};

} // namespace fftscope
