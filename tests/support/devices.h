#pragma once

#include "tests/support/engines.h"

namespace fftscope::test {

/// The data function of a test that runs on the CPU and on the CUDA device.
inline void everyDevice() {
    QTest::addColumn<QString>("engineId");
    QTest::newRow("cpu") << "fftw";
    QTest::newRow("cuda") << "cufft";
}

} // namespace fftscope::test

/// Declares `engine` and `device` for the current row.
#define FETCH_DEVICE()                                                                                       \
    QFETCH(QString, engineId);                                                                               \
    REQUIRE_ENGINE(engineId.toStdString());                                                                  \
    fftscope::Engine& engine = fftscope::services().engines.engine(engineId.toStdString());                  \
    [[maybe_unused]] fftscope::Device& device = engine.device()
