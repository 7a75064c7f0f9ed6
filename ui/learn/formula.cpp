#include "ui/learn/formula.h"

#include <QPainter>
#include <QPainterPath>

namespace fftscope {
namespace {

constexpr int em = 100;
constexpr double script = 0.7;
/// Fraction bars and the middle of the sum sign lie this far above the baseline.
constexpr double axis = 0.31 * em;
constexpr double widest = 12 * em;
constexpr double above = 1.75 * em;
constexpr double below = 1.4 * em;

/// Letters are variables, in italics, apart from the constants e, i and π. `bold` lists the vectors.
QPainterPath set(const QString& text, double size = 1, const QString& bold = {}) {
    QPainterPath path;
    double x = 0;
    for (const QChar character : text) {
        QFont font("DejaVu Serif");
        font.setStyleHint(QFont::Serif);
        font.setPixelSize(qRound(size * em));
        font.setBold(bold.contains(character));
        font.setItalic(character.isLetter() && !font.bold() && !QString("eiπ").contains(character));
        path.addText(x, 0, font, character);
        x += QFontMetricsF(font).horizontalAdvance(character);
    }
    return path;
}

QPainterPath centred(const QPainterPath& path, double baseline) {
    return path.translated(-path.boundingRect().center().x(), baseline);
}

QPainterPath rootOf(QPainterPath radicand) {
    const QRectF box = radicand.boundingRect().adjusted(-6, -14, 6, 4);
    QPainterPath sign({box.left() - 46, box.center().y() + 12});
    for (const QPointF point : {QPointF(box.left() - 36, box.center().y() + 6),
                                QPointF(box.left() - 22, box.bottom()), box.topLeft(), box.topRight()})
        sign.lineTo(point);
    radicand.addPath(QPainterPathStroker(QPen(Qt::black, 5)).createStroke(sign));
    return radicand;
}

QPainterPath oneOver(const QPainterPath& divisor) {
    QPainterPath path = centred(set("1"), -axis - 0.2 * em);
    path.addPath(centred(divisor, -axis + 0.18 * em - divisor.boundingRect().top()));
    const double width = divisor.boundingRect().width() + 0.16 * em;
    path.addRect(-width / 2, -axis - 2.5, width, 5);
    return path;
}

QPainterPath sumOver(const QPainterPath& from, const QPainterPath& to) {
    QPainterPath path = set("∑", 1.6);
    path.translate(-path.boundingRect().center() - QPointF(0, axis));
    const QRectF sign = path.boundingRect();
    path.addPath(centred(from, sign.bottom() + 0.66 * em));
    path.addPath(centred(to, sign.top() - 0.16 * em));
    return path;
}

} // namespace

Formula::Formula(Normalization normalization, Direction direction)
    : forward_(direction == Direction::Forward) {
    if (normalization == Normalization::Ortho)
        divisor_ = "√N";
    else if (normalization == (forward_ ? Normalization::Forward : Normalization::Backward))
        divisor_ = "N";
    const QString factor = divisor_.isEmpty() ? "" : "1/" + divisor_ + " ";
    setAccessibleName(forward_ ? "X[k] = " + factor + "Σ x[j] exp(−2πi jk/N)"
                               : "x′[j] = " + factor + "Σ X[k] exp(+2πi jk/N)");
}

void Formula::setRank(int rank) {
    vectors_ = rank > 1;
    setToolTip(vectors_ ? "j, k and the lengths n have one entry for each transformed axis. "
                          "N is the product of the lengths."
                        : "");
    update();
}

QPainterPath Formula::outline() const {
    QPainterPath line;
    line.setFillRule(Qt::WindingFill);
    const auto append = [&line](const QPainterPath& piece, double gap, double raise = 0) {
        line.addPath(piece.translated(line.boundingRect().right() + gap * em - piece.boundingRect().left(),
                                      -raise * em));
    };
    const auto small = [this](const QString& text) { return set(text, script, vectors_ ? "jkn" : ""); };
    const QString summed = forward_ ? "j" : "k";

    append(set(forward_ ? "X" : "x′"), 0);
    append(small(forward_ ? "k" : "j"), forward_ ? 0 : -0.2, -0.22);
    append(set("="), 0.35);
    if (!divisor_.isEmpty())
        append(oneOver(divisor_ == "N" ? set("N") : rootOf(set("N"))), 0.35);
    append(vectors_ ? sumOver(small(summed), {}) : sumOver(small(summed + "=0"), small("N−1")), 0.25);
    append(set(forward_ ? "x" : "X"), 0.15);
    append(small(summed), 0, -0.22);
    append(set("e"), 0.2);
    append(small(QString(forward_ ? "−" : "+") + (vectors_ ? "2πi j·(k/n)" : "2πi jk/N")), 0.05, 0.42);
    return line;
}

QSize Formula::sizeHint() const {
    const double scale = 1.2 * fontInfo().pixelSize() / em;
    return {qRound(widest * scale), qRound((above + below) * scale)};
}

void Formula::paintEvent(QPaintEvent*) {
    const QPainterPath path = outline();
    // The widest formula sets the size, so that all in a row have the same.
    const double scale = std::min(height() / (above + below), width() / (widest));
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(0, height() / 2.0);
    painter.scale(scale, scale);
    painter.fillPath(path.translated(0, (above - below) / 2), palette().text());
}

} // namespace fftscope
