#include "app/destinations.h"

#include "core/base/error.h"

#include <filesystem>

namespace fftscope {

namespace fs = std::filesystem;

void refuseToReplace(const std::string& source, const std::string& output) {
    if (std::error_code absent; fs::equivalent(source, output, absent))
        throw Error(output + ": the output would replace its own source");
}

bool namesFolder(const std::string& output) {
    std::error_code absent;
    return output.ends_with('/') || fs::is_directory(output, absent);
}

void makeFolder(const std::string& folder) {
    if (std::error_code failure; !fs::create_directories(folder, failure) && failure)
        throw Error("cannot make the folder " + folder + ": " + failure.message());
}

std::string Destinations::requireFree(const std::string& path) const {
    if (taken_.contains(path))
        throw Error("two of the files would both be written to " + path);
    return path;
}

std::string Destinations::take(const std::string& path) {
    return *taken_.insert(requireFree(path)).first;
}

} // namespace fftscope
