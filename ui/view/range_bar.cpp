#include "ui/view/range_bar.h"

#include "ui/view/axes.h"

#include <QMouseEvent>

namespace fftscope {

RangeBar::RangeBar(std::shared_ptr<Contrast> contrast, QWidget* parent)
    : QWidget(parent), contrast_(std::move(contrast)) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setCursor(Qt::SizeHorCursor);
    setAccessibleName("Histogram and colour range");
    setToolTip("Drag either end to set the range. Double-click for the automatic range, which ignores DC.");
    connect(contrast_.get(), &Contrast::changed, this, qOverload<>(&QWidget::update));
}

QSize RangeBar::sizeHint() const {
    return {200, 7 * fontMetrics().height() / 2 + 4};
}

QRect RangeBar::strip() const {
    const int line = fontMetrics().height();
    const int left = fontMetrics().horizontalAdvance(contrast_->label()) + line;
    return {left, height() - 5 * line / 3 - 6, std::max(10, width() - left - line), 2 * line / 3};
}

Range RangeBar::span() const {
    if (drag_)
        return drag_->span;
    const Range data = contrast_->histogram().span;
    return {std::min(data.low, contrast_->range().low), std::max(data.high, contrast_->range().high)};
}

double RangeBar::xOf(double value) const {
    return strip().left() + strip().width() * (value - span().low) / span().width();
}

void RangeBar::paintEvent(QPaintEvent*) {
    // The power of values over 1e154 is beyond a double.
    if (contrast_->label().isEmpty() || !std::isfinite(contrast_->range().width()) ||
        !std::isfinite(span().width()) || span().width() <= 0)
        return;
    QPainter painter(this);
    const QRect bar = strip();
    const Histogram& histogram = contrast_->histogram();
    const double base = bar.top() - 1;

    // The root keeps a thin tail visible beside the bulk.
    if (const double most = histogram.counts.empty() ? 0 : std::ranges::max(histogram.counts); most > 0) {
        const double width = histogram.span.width() / static_cast<double>(histogram.counts.size());
        for (std::size_t bin = 0; bin < histogram.counts.size(); ++bin) {
            const double low = histogram.span.low + static_cast<double>(bin) * width;
            const double top = base - (base - 2) * std::sqrt(histogram.counts[bin] / most);
            painter.fillRect(
                QRectF(QPointF(xOf(low), top), QPointF(std::max(xOf(low + width), xOf(low) + 1), base)),
                palette().color(QPalette::Disabled, QPalette::Text));
        }
    }
    paintColourBar(painter, bar, span(), contrast_->range(), contrast_->map());
    painter.drawText(QRect(2, bar.top(), bar.left(), bar.height()), Qt::AlignVCenter | Qt::TextDontClip,
                     contrast_->label());

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(palette().highlight(), 2));
    painter.setBrush(palette().highlight());
    for (const double end : {contrast_->range().low, contrast_->range().high}) {
        painter.drawLine(QLineF(xOf(end), 6, xOf(end), bar.bottom()));
        painter.drawEllipse(QPointF(xOf(end), 6), 3, 3);
    }
}

void RangeBar::mousePressEvent(QMouseEvent* event) {
    const Range range = contrast_->range();
    drag_ = {event->position().x() < xOf(range.low + range.width() / 2), span()};
}

void RangeBar::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_)
        return;
    Range range = contrast_->range();
    const double value =
        span().low + (event->position().x() - strip().left()) / strip().width() * span().width();
    const double gap = span().width() / 200;
    if (drag_->lowEnd)
        range.low = std::min(value, range.high - gap);
    else
        range.high = std::max(value, range.low + gap);
    contrast_->setRange(range);
}

void RangeBar::mouseReleaseEvent(QMouseEvent*) {
    drag_.reset();
    update();
}

void RangeBar::mouseDoubleClickEvent(QMouseEvent*) {
    contrast_->setLocked(false);
}

} // namespace fftscope
