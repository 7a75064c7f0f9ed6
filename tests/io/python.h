#pragma once

#include <QProcess>

namespace fftscope::test {

/// Runs a script of tests/io on a folder. Returns its output if it fails, and else nothing.
inline QString pythonFailure(const QString& script, const QString& folder) {
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(qEnvironmentVariable("FFTSCOPE_TEST_PYTHON", "/usr/bin/python3"),
                  {"-B", FFTSCOPE_SOURCE_DIR "/tests/io/" + script, folder});
    const bool passed = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit &&
                        process.exitCode() == 0;
    return passed ? QString() : script + " failed: " + QString::fromUtf8(process.readAll());
}

} // namespace fftscope::test
