#include "ui/view/axes.h"

#include "ui/model/strings.h"

namespace fftscope {
namespace {

constexpr int tickLength = 4;

double roundStep(double least) {
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double multiple : {1, 2, 5})
        if (multiple * decade >= least * (1 - 1e-9))
            return multiple * decade;
    return 10 * decade;
}

/// Short or uncentred frequency axes are numbered by bin, as a program would index them.
AxisScale shownScale(const Scene& scene, int axis) {
    const Field& field = scene.field;
    AxisScale scale = field.axisScale(axis);
    if (scale.frequency && (!field.centred || (!scale.calibrated && field.lengths[axis] <= 32)))
        scale = {field.isCentred(axis) ? -static_cast<double>(centreOf(field.lengths[axis])) : 0, 1, "bin",
                 true};
    return scale;
}

QString titleOf(const Scene& scene, int axis) {
    const AxisScale scale = shownScale(scene, axis);
    const QString letter = scene.field.rank() == 1 ? "" : axisLetter(axis, scene.field.rank());
    const QString unit = scale.unit == "1/px" ? "cycles/px" : qt(unitSymbol(scale.unit));
    if (scale.frequency)
        return QString("%1 (%2)").arg((letter + " frequency").trimmed(), unit);
    if (letter.isEmpty())
        return scale.calibrated ? QString("position (%1)").arg(unit) : "sample";
    return QString("%1 (%2)").arg(letter, unit);
}

/// With each tick's value turned into its cell coordinate.
std::vector<Tick> cellTicks(const Scene& scene, int axis, double first, double cells, double count) {
    const AxisScale scale = shownScale(scene, axis);
    const bool whole = scale.unit == "px" || scale.unit == "bin";
    std::vector<Tick> ticks = ticksIn(
        {scale.coordinateAt(first - 0.5), scale.coordinateAt(first + cells - 0.5)}, count, whole ? 1 : 0);
    for (Tick& tick : ticks)
        tick.value = scale.positionOf(tick.value) + 0.5;
    return ticks;
}

void paintTickBelow(QPainter& painter, double x, int top, const QString& text) {
    painter.drawLine(QLineF(x, top, x, top + tickLength - 1));
    const double width = painter.fontMetrics().horizontalAdvance(text);
    const double left = std::max(0.0, std::min(x - width / 2, painter.window().right() - width));
    painter.drawText(QPointF(left, top + tickLength + painter.fontMetrics().ascent()), text);
}

void paintTurned(QPainter& painter, QPointF middle, const QString& text) {
    painter.save();
    painter.translate(middle);
    painter.rotate(-90);
    painter.drawText(QRectF(), Qt::AlignCenter | Qt::TextDontClip, text);
    painter.restore();
}

} // namespace

std::vector<Tick> ticksIn(Range range, double count, double leastStep) {
    const double largest = std::max(std::abs(range.low), std::abs(range.high));
    if (!std::isfinite(range.width()) || range.width() <= largest * 1e-13)
        return {};
    const double step = roundStep(std::max(leastStep, range.width() / std::max(count, 2.0)));
    const int digits = std::clamp(static_cast<int>(std::ceil(std::log10(largest / step))) + 1, 2, 15);
    std::vector<Tick> ticks;
    for (auto number = static_cast<Index>(std::ceil(range.low / step - 1e-9));
         number * step <= range.high + 1e-9 * step; ++number)
        ticks.push_back({number * step, numberText(number * step, digits)});
    return ticks;
}

void paintAxes(QPainter& painter, const Scene& scene, const SceneLayout& layout) {
    const QRect& plot = layout.plot;
    const Viewport& port = layout.viewport;
    const QFontMetrics metrics = painter.fontMetrics();
    const int line = metrics.height();
    painter.drawRect(plot.adjusted(-1, -1, 0, 0));

    for (const Tick& tick :
         cellTicks(scene, scene.plane.columnAxis, port.left, port.columns, plot.width() / (3.2 * line)))
        paintTickBelow(painter, layout.pointAt({tick.value, 0}).x(), plot.bottom() + 2, tick.text);
    painter.drawText(QRect(plot.left(), plot.bottom() + tickLength + line + 2, plot.width(), line),
                     Qt::AlignCenter | Qt::TextDontClip, titleOf(scene, scene.plane.columnAxis));

    const double count = plot.height() / (3.2 * line);
    const std::vector<Tick> ticks = scene.isLine()
                                        ? ticksIn(scene.range, 1.5 * count)
                                        : cellTicks(scene, scene.plane.rowAxis, port.top, port.rows, count);
    int widest = 0;
    for (const Tick& tick : ticks) {
        const double y = scene.isLine() ? plot.top() + plot.height() * (scene.range.high - tick.value) /
                                                           scene.range.width()
                                        : layout.pointAt({0, tick.value}).y();
        painter.drawLine(QLineF(plot.left() - 1 - tickLength, y, plot.left() - 1, y));
        painter.drawText(QRectF(plot.left() - tickLength - 3, y, 0, 0),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, tick.text);
        widest = std::max(widest, metrics.horizontalAdvance(tick.text));
    }
    // Long numbers, deep in a zoom, take the title's room. The other axis still names the unit.
    if (const double x = plot.left() - tickLength - 5 - widest - line / 2.0; x >= line / 3.0)
        paintTurned(painter, {x, static_cast<double>(plot.center().y())},
                    scene.isLine() ? scene.label : titleOf(scene, scene.plane.rowAxis));
}

void paintColourBar(QPainter& painter, const QRect& strip, Range span, Range range, ColourMap map) {
    QImage colours(std::max(1, strip.width()), 1, QImage::Format_RGB32);
    for (int x = 0; x < colours.width(); ++x) {
        const double level =
            (span.low + (x + 0.5) / colours.width() * span.width() - range.low) / range.width();
        const Rgb colour = Colouring{map}({static_cast<float>(level), 0});
        colours.setPixel(x, 0, qRgb(colour[0], colour[1], colour[2]));
    }
    painter.drawImage(strip, colours);
    painter.drawRect(strip.adjusted(-1, -1, 0, 0));
    for (const Tick& tick : ticksIn(span, strip.width() / (3.6 * painter.fontMetrics().height())))
        paintTickBelow(painter, strip.left() + strip.width() * (tick.value - span.low) / span.width(),
                       strip.bottom() + 2, tick.text);
}

void paintScaleBar(QPainter& painter, const Scene& scene, const SceneLayout& layout) {
    const AxisScale scale = scene.field.axisScale(scene.plane.columnAxis);
    if (!scale.calibrated || scene.isLine() || layout.plot.width() < 6 * painter.fontMetrics().height())
        return;
    const double length = roundStep(layout.viewport.columns * scale.step / 10);
    const double width = length / scale.step * layout.cellSize().width();
    const double thickness = painter.fontMetrics().height() / 4.0;
    const QRectF bar(layout.plot.left() + 3 * thickness, layout.plot.bottom() - 3 * thickness, width,
                     thickness);
    painter.fillRect(bar.adjusted(-1, -1, 1, 1), QColor(0, 0, 0, 170));
    painter.fillRect(bar, Qt::white);
    // "5 1/nm" would read as 51.
    const QString unit = qt(unitSymbol(scale.unit));
    paintTag(painter, bar.topLeft() - QPointF(1, 2),
             numberText(length) + " " + (unit.startsWith("1/") ? unit.mid(2) + "⁻¹" : unit));
}

void paintHueWheel(QPainter& painter, const Scene& scene, const SceneLayout& layout) {
    const double line = painter.fontMetrics().height();
    if (scene.quantity != Quantity::PhaseAndMagnitude || scene.isLine() ||
        std::min(layout.plot.width(), layout.plot.height()) < 9 * line)
        return;
    const QPointF middle = QRectF(layout.plot).bottomRight() - QPointF(2.4, 1.4) * line;
    QConicalGradient hues(middle, 180);
    const ColourTable& table = tableOf(ColourMap::Cyclic);
    for (std::size_t entry = 0; entry < table.size(); entry += 15)
        hues.setColorAt(static_cast<double>(entry) / (table.size() - 1),
                        QColor(table[entry][0], table[entry][1], table[entry][2]));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Qt::black, 2));
    painter.setBrush(hues);
    painter.drawEllipse(middle, line, line);
    painter.restore();
    paintTag(painter, middle + QPointF(1.05, 0.5) * line, "0°");
    paintTag(painter, middle - QPointF(0.8, 1.05) * line, "90°");
}

QSizeF tagSize(const QFontMetrics& metrics, const QString& text) {
    return QSize(metrics.horizontalAdvance(text) + 6, metrics.height());
}

void paintTag(QPainter& painter, QPointF bottomLeft, const QString& text, const QColor& colour) {
    QRectF plate({}, tagSize(painter.fontMetrics(), text));
    plate.moveBottomLeft(bottomLeft);
    painter.save();
    painter.fillRect(plate, QColor(0, 0, 0, 160));
    painter.setPen(colour);
    painter.drawText(plate, Qt::AlignCenter, text);
    painter.restore();
}

} // namespace fftscope
