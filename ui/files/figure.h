#pragma once

#include "ui/view/scene.h"

#include <QFont>
#include <QImage>
#include <functional>

namespace fftscope {

class FieldView;

/// A view as it is zoomed and coloured now, on white, with title, axes, colour bar and scale bar.
/// It is taken on the GUI thread, and can then be drawn on any other.
class Figure {
public:
    static constexpr int pixelsPerUnit = 3;

    Figure(const FieldView& view, QString title);

    QImage image() const;

    /// Text and lines are vectors.
    QByteArray pdf() const;

private:
    void paint(QPainter& painter) const;

    Scene scene_;
    QString title_;
    QFont font_;

    SceneLayout layout_;
    QSize size_;
    /// What the view's tools draw: regions, peaks, masks.
    QImage overlay_;
};

QByteArray pngOf(const QImage& image);
/// One page of `size` hundredths of an inch.
QByteArray pdfOf(QSize size, const QString& title, const std::function<void(QPaintDevice& page)>& draw);

} // namespace fftscope
