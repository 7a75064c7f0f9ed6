#include "io/files.h"

#include "io/atomic_file.h"
#include "io/format.h"
#include "io/formats/formats.h"
#include "io/formats/raw.h"
#include "io/header_text.h"
#include "io/named_errors.h"
#include "io/numpy_type.h"
#include "io/read_file.h"

#include <filesystem>
#include <fmt/format.h>

namespace fftscope {
namespace io {
namespace {

class Files : public FileAccess {
public:
    Dataset read(const std::string& path, const ReadOptions& options, const Progress& progress,
                 const Arrival& arrival) const override {
        return naming(path, [&] {
            return std::filesystem::is_directory(path) ? readFolder(path, options, progress)
                                                       : readFile(path, options, progress, arrival);
        });
    }

    void write(const std::string& path, const Array& values, const Calibration& calibration,
               const Progress& progress) const override {
        naming("cannot write " + path, [&] {
            const Format* format = formatOfName(path);
            if (format == nullptr || format->write == nullptr || lowerCase(path).ends_with(".gz"))
                throw Error("the extension chooses the format, and must be .npy, .tif or .mrc");
            AtomicFile file(path);
            format->write(file, values, calibration, progress);
            file.commit();
        });
    }

    void writeBytes(const std::string& path, std::string_view bytes) const override {
        naming("cannot write " + path, [&] {
            AtomicFile file(path);
            file.append(bytes);
            file.commit();
        });
    }

    Dataset parseText(std::string_view text, const std::string& name) const override {
        return naming(name, [&] {
            const MemorySource source(text);
            Dataset dataset = readAs(textFormat, {source});
            dataset.name = name;
            return dataset;
        });
    }

    std::vector<std::string> nameFilters() const override {
        std::vector<std::string> filters;
        std::string all;
        for (const Format* format : formats()) {
            const std::string patterns = fmt::format("*{}", fmt::join(split(format->extensions, ' '), " *"));
            filters.push_back(fmt::format("{} ({})", format->name, patterns));
            all += patterns + ' ';
        }
        filters.insert(filters.begin(), "Images and arrays (" + all + "*.gz *.raw *.bin)");
        filters.emplace_back("All files (*)");
        return filters;
    }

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
