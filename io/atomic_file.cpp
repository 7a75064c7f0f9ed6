#include "io/atomic_file.h"

#include "io/files.h"
#include "io/source.h"

#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <mutex>
#include <set>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace fftscope::io {
namespace {

/// Small files, such as projects and tables, hold a person's work and are flushed to the disk. Large ones can
/// be computed again in less time than flushing them takes.
constexpr Index largestFlushed = Index{1} << 20;

struct Unfinished {
    std::mutex mutex;
    std::set<std::string> paths;
};

/// Never destroyed, because a signal can arrive while the program exits.
Unfinished& unfinished() {
    static auto* const all = new Unfinished;
    return *all;
}

void check(bool succeeded) {
    if (!succeeded)
        throw Error(systemMessage(errno));
}

} // namespace

AtomicFile::AtomicFile(const std::string& path) {
    struct stat old{};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
        check(descriptor_ >= 0);
        return;
    }
    check(!exists || access(path.c_str(), W_OK) == 0);
    // A symbolic link stays, and the file that it names is replaced.
    const auto destination = exists ? std::filesystem::canonical(path) : std::filesystem::path(path);
    destination_ = destination;
    const std::scoped_lock lock(unfinished().mutex);
    static int serial = 0;
    while (descriptor_ < 0) {
        temporary_ = destination.parent_path() / fmt::format(".fftscope-{}-{}.part", getpid(), serial++);
        descriptor_ = open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        check(descriptor_ >= 0 || errno == EEXIST);
    }
    unfinished().paths.insert(temporary_);
    if (exists)
        fchmod(descriptor_, old.st_mode & 0777U); // Some file systems have no permissions to keep.
}

AtomicFile::~AtomicFile() {
    if (descriptor_ >= 0)
        close(descriptor_);
    const std::scoped_lock lock(unfinished().mutex);
    if (unfinished().paths.erase(temporary_) > 0)
        unlink(temporary_.c_str());
}

void AtomicFile::append(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
        check(count >= 0 || errno == EINTR);
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
}

void AtomicFile::append(const Array& values, const Progress& progress) {
    constexpr std::size_t part = std::size_t{16} << 20;
    const std::string_view bytes(values.values<char>().data(), values.bytes());
    for (std::size_t start = 0; start < bytes.size(); start += part) {
        progress.report(static_cast<double>(start) / static_cast<double>(bytes.size()));
        append(bytes.substr(start, part));
    }
    progress.report(1);
}

void AtomicFile::commit() {
    if (!temporary_.empty() && lseek(descriptor_, 0, SEEK_END) <= largestFlushed)
        check(fdatasync(descriptor_) == 0 || errno == EINVAL);
    check(close(std::exchange(descriptor_, -1)) == 0);
    const std::scoped_lock lock(unfinished().mutex);
    check(temporary_.empty() || rename(temporary_.c_str(), destination_.c_str()) == 0);
    unfinished().paths.erase(temporary_);
}

} // namespace fftscope::io

void fftscope::discardUnfinishedFiles() {
    io::unfinished().mutex.lock();
    for (const std::string& path : io::unfinished().paths)
        unlink(path.c_str());
}
