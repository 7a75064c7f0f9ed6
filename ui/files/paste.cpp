#include "ui/files/paste.h"

#include "ui/model/document.h"

#include <QFileInfo>
#include <QImage>
#include <QMimeData>
#include <QRegularExpression>
#include <QUrl>

namespace fftscope {
namespace {

Dataset datasetOf(const QImage& image) {
    const bool deep = image.depth() > 32 || image.format() == QImage::Format_Grayscale16;
    const bool grey = image.format() == QImage::Format_Grayscale16 || image.allGray();
    // Widening repeats each byte, so dividing by 257 gives the stored value back.
    const QImage wide = image.convertToFormat(QImage::Format_RGBA64);
    Array values({wide.height(), wide.width()}, DType::Float32);
    float* out = values.values<float>().data();
    for (int y = 0; y < wide.height(); ++y)
        for (const QRgba64 pixel :
             std::span(reinterpret_cast<const QRgba64*>(wide.constScanLine(y)), wide.width()))
            *out++ = static_cast<float>(
                (0.2126 * pixel.red() + 0.7152 * pixel.green() + 0.0722 * pixel.blue()) / (deep ? 1 : 257));
    return {.values = values,
            .storedType = deep ? DType::UInt16 : DType::UInt8,
            .channels = grey ? 1 : 3,
            .name = "Pasted image"};
}

} // namespace

bool paste(const QMimeData& data, Document& document) {
    const QString text = data.text();
    const QString path =
        data.urls().value(0).isLocalFile() ? data.urls().first().toLocalFile() : text.trimmed();
    if (path.startsWith('/') && QFileInfo::exists(path)) {
        document.open(path);
        return true;
    }
    const auto image = qvariant_cast<QImage>(data.imageData());
    if (image.isNull() && text.trimmed().isEmpty())
        return false;
    // Spreadsheets offer a picture of the cells beside their text, and browsers an address beside a picture.
    const bool prefersImage =
        !image.isNull() && (data.hasUrls() || !text.trimmed().contains(QRegularExpression("[\t\n]")));
    document.load(
        "Pasting", [&files = document.services().files, text, image, prefersImage](const Progress&) {
            return prefersImage ? datasetOf(image) : files.parseText(text.toStdString(), "Pasted text");
        });
    return true;
}

} // namespace fftscope
