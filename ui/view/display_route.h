#pragma once

#include <QString>

namespace fftscope {

/// How texels reach the screen.
enum class DisplayRoute {
    /// A CUDA kernel writes the GL texture.
    Interop,
    /// The same kernel, with its texels copied through host memory.
    HostCopy,
    Cpu,
};

QString nameOf(DisplayRoute route);

/// What this process has found out about its display. For the GUI thread only.
/// FFTSCOPE_DISPLAY=host-copy turns interop off, and FFTSCOPE_DISPLAY=raster turns OpenGL off.
struct DisplayFacts {
    QString renderer;
    /// Each is empty while the thing works.
    QString whyNoOpenGl;
    QString whyNoInterop;
};

DisplayFacts& displayFacts();

/// Call before the QApplication is made.
void prepareOpenGl();

} // namespace fftscope
