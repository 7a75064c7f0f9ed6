#pragma once

#include <set>
#include <string>

// Where a command may write.

namespace fftscope {

/// Throws Error if the two are one file.
void refuseToReplace(const std::string& source, const std::string& output);

/// Whether the output is a folder that exists, or is written as one: "clean/".
bool namesFolder(const std::string& output);
/// With its parents, unless it is there. Throws Error.
void makeFolder(const std::string& folder);

/// The files that one command writes into a folder.
class Destinations {
public:
    /// Returns the path. Throws Error if an earlier file has taken it.
    std::string requireFree(const std::string& path) const;
    /// The same, and then it is taken.
    std::string take(const std::string& path);

private:
    std::set<std::string> taken_;
};

} // namespace fftscope
