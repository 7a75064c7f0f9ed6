#pragma once

#include "ui/view/scene.h"

#include <QPainter>

// Ticks, axes and scales. They draw with the painter's pen and font.

namespace fftscope {

struct Tick {
    double value;
    QString text;
};

/// About `count` round values in a range, no closer than `leastStep`.
std::vector<Tick> ticksIn(Range range, double count, double leastStep = 0);

/// The frame, ticks and titles around a plot.
void paintAxes(QPainter& painter, const Scene& scene, const SceneLayout& layout);

/// A strip that spans the values `span`, coloured over `range`, with its ticks below it.
void paintColourBar(QPainter& painter, const QRect& strip, Range span, Range range, ColourMap map);

/// A bar of a round length in the plot's corner, if the column axis is calibrated.
void paintScaleBar(QPainter& painter, const Scene& scene, const SceneLayout& layout);

/// Where phase is shown as hue, the colour of each direction in the complex plane.
void paintHueWheel(QPainter& painter, const Scene& scene, const SceneLayout& layout);

QSizeF tagSize(const QFontMetrics& metrics, const QString& text);
/// Light text on a dark plate, readable over any picture.
void paintTag(QPainter& painter, QPointF bottomLeft, const QString& text, const QColor& colour = Qt::white);

} // namespace fftscope
