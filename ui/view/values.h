#pragma once

#include "ui/view/scene.h"

#include <QPainter>

// A scene's values as pixels, plots and text.

namespace fftscope {

/// The picture that the GL canvas would draw from these texels.
QImage colourize(const Array& texels, const Colouring& colouring);

/// The true values of the visible cells, when they are large enough to carry text or a stem.
struct CellValues {
    std::vector<Shape> positions;
    std::vector<Complex128> values;

    static CellValues read(const Scene& scene, const SceneLayout& layout, const QFontMetrics& metrics);
};

void paintCellValues(QPainter& painter, const Scene& scene, const SceneLayout& layout,
                     const CellValues& cells);

/// Stems with their values if there are `cells`, or else a line through the texels.
void paintLine(QPainter& painter, const Scene& scene, const SceneLayout& layout, const Array& texels,
               const CellValues& cells, const QPalette& palette);

/// The position, its physical coordinates and its true value, for the status bar.
QString describeCell(const Scene& scene, const Shape& position, const QString& symbol);

} // namespace fftscope
