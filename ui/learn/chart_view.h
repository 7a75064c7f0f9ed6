#pragma once

#include "core/learn/outcome.h"

class QWidget;

namespace fftscope {

QWidget* makeChartView(const Chart& chart, QWidget* parent);

} // namespace fftscope
