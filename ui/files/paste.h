#pragma once

class QMimeData;

namespace fftscope {

class Document;

/// Opens a copied file, a table of numbers or an image. False if `data` holds none of them.
bool paste(const QMimeData& data, Document& document);

} // namespace fftscope
