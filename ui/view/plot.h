#pragma once

#include <qcustomplot.h>

namespace fftscope {

/// A chart in the window's palette and font, which it keeps following.
class Plot : public QCustomPlot {
    Q_OBJECT

public:
    /// `name` is what a screen reader calls it.
    explicit Plot(const QString& name, QWidget* parent = nullptr);

    /// Distinct colours for series, readable on the current palette.
    QColor seriesColour(int number) const;
    /// A logarithmic scale with ticks at powers of ten.
    static void makeLogarithmic(QCPAxis& axis);

private:
    void changeEvent(QEvent* event) override;
    void restyle();
};

} // namespace fftscope
