#include "io/containers/hdf5_conventions.h"
#include "io/containers/hdf5_values.h"
#include "io/containers/lzf_filter.h"
#include "io/containers/readers.h"
#include "io/header_text.h"
#include "io/members.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

namespace fftscope::io {
namespace {

/// Holds the library, which is not thread-safe in every build, and one open file.
class OpenFile {
public:
    explicit OpenFile(const std::string& path) : lock_(mutex()) {
        checked(H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr));
        registerLzfFilter();
        const Handle access(checked(H5Pcreate(H5P_FILE_ACCESS)));
        // A lock would make the program that writes the file fail while we read.
        checked(H5Pset_file_locking(access.id(), false, true));
        file_ = Object(checked(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access.id())));
    }

    const Object& root() const { return file_; }

private:
    static std::mutex& mutex() {
        static std::mutex instance;
        return instance;
    }

    std::scoped_lock<std::mutex> lock_;
    Object file_;
};

/// Calls `visit` with each numeric dataset and its type.
template <class Visit>
void forEachArray(const Object& file, const Progress& progress, Visit visit) {
    for (const std::string& path : file.links()) {
        progress.throwIfCancelled();
        H5L_info_t link{};
        checked(H5Lget_info(file.id(), path.c_str(), &link, H5P_DEFAULT));
        const Node node(file, path);
        if (!node.dataset && link.type == H5L_TYPE_HARD) // Other links may dangle in a sound file.
            throw Error("the HDF5 file is damaged at " + excerpt(path));
        if (node.dataset.isDataset())
            if (const std::optional<DType> type = numericType(node.dataset))
                visit(node, *type);
    }
}

/// Equal for all the names of one dataset in a file.
std::pair<std::string, unsigned long> identityOf(const Object& dataset) {
    H5G_stat_t status{};
    checked(H5Gget_objinfo(dataset.id(), ".", true, &status));
    return {dataset.fileName(), status.objno[0]};
}

} // namespace

Dataset readHdf5(const Reading& reading) {
    const OpenFile file(reading.path);
    const std::string preferred = defaultGroup(file.root()) + '/';
    std::vector<Member> members;
    // From the strongest claim to the weakest: NeXus's default, any convention's data, any array.
    std::array<std::vector<std::size_t>, 3> tiers;
    std::array<std::set<std::pair<std::string, unsigned long>>, 3> seen;
    forEachArray(file.root(), reading.progress, [&](const Node& node, DType type) {
        const std::size_t tier = !isSignal(node) ? 2 : node.path == preferred + node.name ? 0 : 1;
        if (seen.at(tier).insert(identityOf(node.dataset)).second)
            tiers.at(tier).push_back(members.size());
        members.push_back({node.path, withoutUnitAxes(node.dataset.shape()), type});
    });
    const auto& likely =
        *std::find_if(tiers.begin(), tiers.end() - 1, [](const auto& tier) { return !tier.empty(); });
    return readMember(members, reading.options, likely, [&](std::size_t chosen) {
        const Node node(file.root(), members[chosen].name);
        Dataset dataset = Dataset::from(readValues(node.dataset, false, reading), {});
        setAxes(dataset, axesOf(node));
        return dataset;
    });
}

Dataset readMatlabHdf5(const Reading& reading) {
    const OpenFile file(reading.path);
    const auto numericClasses =
        split("double single logical int8 uint8 int16 uint16 int32 uint32 int64 uint64", ' ');
    std::vector<Member> members;
    std::vector<std::string> paths;
    std::vector<std::size_t> variables; // The rest are the elements of cell arrays, which MATLAB keeps apart.
    forEachArray(file.root(), reading.progress, [&](const Node& node, DType type) {
        if (std::ranges::count(numericClasses, node.dataset.text("MATLAB_class")) == 0 ||
            node.dataset.has("MATLAB_empty"))
            return;
        if (!node.path.starts_with("/#"))
            variables.push_back(members.size());
        std::string name = node.path.substr(1);
        std::ranges::replace(name, '/', '.');
        const Shape shape = withoutUnitAxes(node.dataset.shape());
        members.push_back({name, Shape(shape.rbegin(), shape.rend()), type});
        paths.push_back(node.path);
    });
    return readMember(members, reading.options, variables, [&](std::size_t chosen) {
        return Dataset::from(readValues(file.root().child(paths[chosen]), true, reading), {});
    });
}

} // namespace fftscope::io
