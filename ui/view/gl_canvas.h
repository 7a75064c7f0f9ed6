#pragma once

#include "ui/view/frame_renderer.h"

#include <QOpenGLWidget>

namespace fftscope {

/// The GL surface inside a view's axes.
class GlCanvas : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit GlCanvas(QWidget* parent);
    ~GlCanvas() override;

    /// See FrameRenderer::draw.
    void present(std::shared_ptr<const Frame> frame, const Colouring& colouring, const QRectF& part);

signals:
    /// Interop or OpenGL has failed, and displayFacts() says why.
    void routeLost();

private:
    void initializeGL() override;
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;
    void release();

    std::unique_ptr<FrameRenderer> renderer_;
    std::shared_ptr<const Frame> frame_;
    bool loaded_ = false;
    QSize framebufferSize_;
    Colouring colouring_;
    QRectF part_;
};

} // namespace fftscope
