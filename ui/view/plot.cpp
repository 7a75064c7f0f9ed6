#include "ui/view/plot.h"

#include "ui/view/controls.h"

#include <array>

namespace fftscope {

Plot::Plot(const QString& name, QWidget* parent) : QCustomPlot(parent) {
    setAccessibleName(name);
    setLocale(QLocale::c());
    setMinimumSize(160, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    restyle();
}

QColor Plot::seriesColour(int number) const {
    constexpr std::array<QRgb, 6> onLight{0x1f6fb5, 0xd1600f, 0x1d8a5b, 0xa8449c, 0x7a6a00, 0x555555};
    constexpr std::array<QRgb, 6> onDark{0x6cb4f0, 0xffa35c, 0x5fd3a0, 0xe591dc, 0xe3d15a, 0xbbbbbb};
    return (isDark(palette()) ? onDark : onLight).at(number % onLight.size());
}

void Plot::makeLogarithmic(QCPAxis& axis) {
    axis.setScaleType(QCPAxis::stLogarithmic);
    axis.setTicker(QSharedPointer<QCPAxisTickerLog>::create());
    axis.setNumberFormat("eb");
    axis.setNumberPrecision(0);
}

void Plot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        restyle();
}

void Plot::restyle() {
    const QColor text = palette().color(QPalette::WindowText);
    QColor faint = text;
    faint.setAlpha(40);
    setBackground(palette().window());
    axisRect()->setBackground(palette().base());
    for (QCPAxis* axis : axisRect()->axes()) {
        axis->setBasePen(QPen(text));
        axis->setTickPen(QPen(text));
        axis->setSubTickPen(QPen(text));
        axis->setLabelColor(text);
        axis->setTickLabelColor(text);
        axis->setLabelFont(font());
        axis->setTickLabelFont(font());
        axis->grid()->setPen(QPen(faint));
        axis->grid()->setZeroLinePen(QPen(faint));
    }
    legend->setBrush(palette().base());
    legend->setBorderPen(QPen(faint));
    legend->setTextColor(text);
    legend->setFont(font());
    replot(rpQueuedReplot);
}

} // namespace fftscope
