#pragma once

#include <QImage>

class QWidget;

// Charts, such as profiles, as figures on white and as numbers. These need the GUI thread.

namespace fftscope {

bool isChart(const QWidget& widget);
QImage imageOfChart(QWidget& chart);
QByteArray pdfOfChart(QWidget& chart);
/// Two columns for each visible series, with every digit.
QString csvOfChart(QWidget& chart);

} // namespace fftscope
