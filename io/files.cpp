#include "io/files.h"

#include "io/atomic_file.h"
#include "io/format.h"
#include "io/formats/raw.h"
#include "io/named_errors.h"
#include "io/numpy_type.h"

#include <filesystem>

namespace fftscope {
namespace io {
namespace {

class Files : public FileAccess {
public:
    Dataset read(const std::string& path, const ReadOptions& options,
                 const Progress& progress) const override {
        return naming(path, [&] {
            const FileSource source(path);
            const Reading reading{source, path, options, progress};
            if (!options.raw && !formats()[0]->recognises(source.head(headBytes)))
                throw UnknownFormat("its format is not known");
            Dataset dataset = options.raw ? readRaw(reading) : formats()[0]->read(reading);
            dataset.format = options.raw ? "raw" : "npy";
            dataset.path = path;
            dataset.name = std::filesystem::path(path).filename();
            return dataset;
        });
    }

    void write(const std::string& path, const Array& values, const Calibration& calibration,
               const Progress& progress) const override {
        naming("cannot write " + path, [&] {
            for (const Format* format : formats())
                if (format->write != nullptr && hasExtension(*format, path)) {
                    AtomicFile file(path);
                    format->write(file, values, calibration, progress);
                    file.commit();
                    return;
                }
            throw Error("the extension chooses the format, and must be .npy, .tif or .mrc");
        });
    }

    void writeBytes(const std::string& path, std::string_view bytes) const override {
        naming("cannot write " + path, [&] {
            AtomicFile file(path);
            file.append(bytes);
            file.commit();
        });
    }

    Dataset parseText(std::string_view, const std::string& name) const override {
        throw UnknownFormat(name + ": text is not read yet");
    }

    std::vector<std::string> nameFilters() const override { return {"npy (*.npy)"}; }

    Index rawBytes(const RawLayout& layout) const override { return rawFileBytes(layout); }

    std::vector<Shape> rawShapes(const std::string& path, const RawLayout& layout) const override {
        return naming(path, [&] {
            const Index bytes = FileSource(path).size() - layout.offset;
            const int size = sizeOf(parseNumpyType(layout.type).type);
            return shapesThatFit(bytes % size == 0 ? bytes / size : 0,
                                 std::filesystem::path(path).filename().native());
        });
    }
};

} // namespace
} // namespace io

const FileAccess& files() {
    static const io::Files instance;
    return instance;
}

} // namespace fftscope
