#include "ui/explore/ring_tool.h"

#include "ui/explore/frequency_plane.h"
#include "ui/model/strings.h"
#include "ui/view/axes.h"

#include <QPainterPath>

namespace fftscope {

QString periodText(double frequency, const Frequencies& frequencies) {
    return numberText(1 / frequency) + " " + qt(unitSymbol(reciprocalUnit(frequencies.unit)));
}

std::vector<Ring> ringsOf(const Markings& markings, const Frequencies& frequencies) {
    std::vector<Ring> rings;
    if (const auto ratio = unitRatio(markings.ringUnit, reciprocalUnit(frequencies.unit)))
        for (const double period : markings.rings)
            rings.push_back(
                {1 / (period * *ratio), numberText(period) + " " + qt(unitSymbol(markings.ringUnit))});
    if (markings.nyquistRing)
        rings.push_back({frequencies.nyquist, "Nyquist " + periodText(frequencies.nyquist, frequencies)});
    return rings;
}

RingTool::RingTool(FieldView& view, const Notebook& notebook)
    : ViewTool(&view), view_(view), notebook_(notebook) {
    view.addTool(this);
}

void RingTool::setPointer(std::optional<double> frequency) {
    pointer_ = frequency;
    view_.updateOverlay();
}

void RingTool::setDirections(std::optional<Directions> directions) {
    directions_ = directions;
    view_.updateOverlay();
}

void RingTool::paint(QPainter& painter, const FieldView& view) {
    const auto plane = FrequencyPlane::of(view);
    if (!plane)
        return;
    const auto draw = [&](const Ring& ring, const QColor& colour, double labelAngle) {
        const double radius = plane->cut(ring.frequency);
        // Deep in a zoom a ring is far off screen, and stroking it would take seconds.
        if (radius <= 0 || radius / plane->perPixel() > 2e4)
            return;
        QPainterPath circle;
        circle.addEllipse({}, radius, radius);
        strokeVisibly(painter, plane->toPoints().map(circle), colour, Qt::DashLine);
        const QPointF anchor = plane->pointAt(QLineF::fromPolar(radius, labelAngle).p2());
        const double width = painter.fontMetrics().horizontalAdvance(ring.label) + 6;
        paintTag(painter,
                 {std::min(anchor.x() - width / 2, view.sceneLayout().plot.right() - width), anchor.y()},
                 ring.label, colour);
    };
    // Labels go to alternate sides, so that close rings do not overprint.
    for (int side = 0; const Ring& ring : ringsOf(notebook_.markings(), plane->frequencies()))
        draw(ring, QColor(0x9d, 0xf5, 0xb0), std::array{50, 230, 130, 310}.at(side++ % 4));
    if (pointer_ && *pointer_ > 0)
        draw({*pointer_, periodText(*pointer_, plane->frequencies())}, Qt::white, 90);
    if (!directions_)
        return;
    QPainterPath edges;
    for (const double side : {-0.5, 0.5}) {
        const QPointF end =
            QLineF::fromPolar(plane->frequencies().nyquist, -(directions_->angle + side * directions_->width))
                .p2();
        edges.moveTo(plane->pointAt(-end));
        edges.lineTo(plane->pointAt(end));
    }
    strokeVisibly(painter, edges, Qt::white);
}

} // namespace fftscope
