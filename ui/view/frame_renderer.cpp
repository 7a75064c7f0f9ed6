#include "ui/view/frame_renderer.h"

#include <QColor>

namespace fftscope {

FrameRenderer::FrameRenderer() {
    initializeOpenGLFunctions();
    if (!program_.addCacheableShaderFromSourceFile(QOpenGLShader::Vertex, ":/shaders/view.vert") ||
        !program_.addCacheableShaderFromSourceFile(QOpenGLShader::Fragment, ":/shaders/view.frag") ||
        !program_.link() || !vertices_.create())
        throw Error("OpenGL could not build the view's shaders: " + program_.log().toStdString());
    colours_.setFormat(QOpenGLTexture::RGB8_UNorm);
    colours_.setSize(std::tuple_size_v<ColourTable>, 1);
    colours_.setMinMagFilters(QOpenGLTexture::Nearest, QOpenGLTexture::Nearest);
    colours_.allocateStorage(QOpenGLTexture::RGB, QOpenGLTexture::UInt8);
}

void FrameRenderer::reserve(QSize size) {
    if (texels_.isStorageAllocated() && size.width() <= texels_.width() && size.height() <= texels_.height())
        return;
    // Registering with CUDA is slow, so the texture grows in large steps and never shrinks.
    const auto grown = [](int wanted, int had) { return std::max(had, (wanted + 511) / 512 * 512); };
    const QSize capacity(grown(size.width(), texels_.width()), grown(size.height(), texels_.height()));
    link_.reset();
    texels_.destroy();
    texels_.setFormat(QOpenGLTexture::RG32F);
    texels_.setSize(capacity.width(), capacity.height());
    texels_.setMinMagFilters(QOpenGLTexture::Nearest, QOpenGLTexture::Nearest);
    texels_.allocateStorage(QOpenGLTexture::RG, QOpenGLTexture::Float32);
    if (!texels_.isStorageAllocated() || glGetError() == GL_OUT_OF_MEMORY)
        throw OutOfMemory("not enough memory for the view's texture");
}

void FrameRenderer::load(const Frame& frame) {
    frameSize_ = {frame.view.viewport.width, frame.view.viewport.height};
    reserve(frameSize_);
    if (frame.texels) {
        texels_.setData(0, 0, 0, frameSize_.width(), frameSize_.height(), 1, QOpenGLTexture::RG,
                        QOpenGLTexture::Float32, frame.texels.data());
        return;
    }
    // A link draws only from its own device's memory.
    if (Device& device = frame.view.field.device(); !link_ || linkedDevice_ != &device) {
        link_.reset();
        link_ = device.linkTexture(texels_.textureId());
        linkedDevice_ = &device;
    }
    link_->draw(frame.plan());
}

void FrameRenderer::draw(const Colouring& colouring, const QRectF& part, const QColor& background) {
    if (std::exchange(loadedMap_, colouring.map) != colouring.map)
        colours_.setData(QOpenGLTexture::RGB, QOpenGLTexture::UInt8, tableOf(colouring.map).data());
    program_.bind();
    colours_.bind(1);
    texels_.bind(0);
    program_.setUniformValue("texels", 0);
    program_.setUniformValue("colours", 1);
    program_.setUniformValue("frameSize", QSizeF(frameSize_));
    program_.setUniformValue("part", QVector4D(part.x(), part.y(), part.width(), part.height()));
    program_.setUniformValue("range", QVector2D(colouring.range.low, colouring.range.width()));
    program_.setUniformValue("hueFromPhase", static_cast<GLint>(colouring.hueFromPhase));
    program_.setUniformValue("noValue", QColor(noValueColour[0], noValueColour[1], noValueColour[2]));
    program_.setUniformValue("background", background);
    const QOpenGLVertexArrayObject::Binder bound(&vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

} // namespace fftscope
