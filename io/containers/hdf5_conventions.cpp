#include "io/containers/hdf5_conventions.h"

#include "io/header_text.h"

#include <algorithm>
#include <cmath>
#include <hdf5_hl.h>

namespace fftscope::io {
namespace {

bool isVelox(const Node& node) {
    return node.path.starts_with("/Data/Image/") && node.name == "Data";
}

bool isHyperSpy(const Node& node) {
    return node.name == "data" && node.group.child("axis-0");
}

bool isEmd(const Node& node) {
    return node.group.has("emd_group_type") && !node.name.starts_with("dim") &&
           (node.group.child("dim1") || node.group.child("dim0"));
}

bool isNexus(const Node& node) {
    return node.group.text("signal") == node.name || node.dataset.number("signal") == 1;
}

/// The step of a vector of coordinates. Uneven ones give none, since a transform assumes even steps.
std::optional<Spacing> spacingOf(const Object& scale) {
    const std::vector<double> places = scale.coordinates();
    if (places.empty())
        return std::nullopt;
    const double step = (places.back() - places.front()) / static_cast<double>(places.size() - 1);
    for (std::size_t i = 0; i < places.size(); ++i)
        if (!(std::abs(places[i] - places[0] - step * static_cast<double>(i)) <= 0.05 * std::abs(step)))
            return std::nullopt;
    return spacingFrom(step, scale.text(scale.has("units") ? "units" : "unit"));
}

void calibrateEmd(const Node& node, std::vector<Axis>& axes) {
    const std::size_t first = node.group.child("dim0") ? 0 : 1;
    for (std::size_t i = 0; i < axes.size(); ++i)
        axes[i].spacing = spacingOf(node.group.child("dim" + std::to_string(first + i)));
}

void calibrateHyperSpy(const Node& node, std::vector<Axis>& axes) {
    int signalAxes = 0;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const Object axis = node.group.child("axis-" + std::to_string(i));
        axes[i].spacing = spacingFrom(axis.number("scale"), axis.text("units"));
        axes[i].stack = axis.number("navigate") == 1;
        signalAxes += axes[i].stack ? 0 : 1;
    }
    if (signalAxes < 2) // In a map of spectra, the axes that HyperSpy navigates are the picture.
        for (Axis& axis : axes)
            axis.stack = false;
}

void calibrateNexus(const Node& node, std::vector<Axis>& axes) {
    std::vector<std::string> names;
    for (std::string list : (node.group.has("axes") ? node.group : node.dataset).texts("axes")) {
        std::ranges::replace(list, ',', ':');
        for (const std::string_view name : split(list, ':'))
            names.emplace_back(trimmed(name, " []'\""));
    }
    const std::string kind = node.dataset.text("interpretation");
    for (std::size_t i = 0; i < axes.size(); ++i) {
        axes[i].stack = kind == "image" && i + 2 < axes.size();
        for (std::size_t k = 0; k < names.size(); ++k)
            if (node.group.number(names[k] + "_indices").value_or(static_cast<double>(k)) ==
                static_cast<double>(i))
                axes[i].spacing = spacingOf(node.group.child(names[k]));
    }
}

void calibrateFromScales(const Node& node, std::vector<Axis>& axes) {
    const std::vector<double> sizes = node.dataset.numbers("element_size_um"); // Fiji and ilastik: z, y, x
    for (std::size_t i = 1; i <= std::min(sizes.size(), axes.size()); ++i)
        axes[axes.size() - i].spacing = spacingFrom(sizes[sizes.size() - i], "um");
    for (unsigned i = 0; i < axes.size() && node.dataset.has("DIMENSION_LIST"); ++i) {
        Object scale;
        const auto keepFirst = [](hid_t, unsigned, hid_t found, void* kept) {
            *static_cast<Object*>(kept) = Object(H5Oopen(found, ".", H5P_DEFAULT));
            return 1;
        };
        if (H5DSiterate_scales(node.dataset.id(), i, nullptr, keepFirst, &scale) > 0)
            axes[i].spacing = spacingOf(scale);
    }
}

} // namespace

Node::Node(const Object& file, const std::string& path)
    : path(path), name(path.substr(path.rfind('/') + 1)), dataset(file.child(path)),
      group(file.child(path.substr(0, path.rfind('/') + 1))) {}

bool isSignal(const Node& node) {
    return isNexus(node) || isHyperSpy(node) || isVelox(node) ||
           (isEmd(node) && node.dataset.shape() != Shape{1});
}

std::string defaultGroup(const Object& file) {
    constexpr int deepest = 8;
    std::string path;
    for (int depth = 0; depth < deepest; ++depth)
        if (const std::string next = file.child(path + '/').text("default"); !next.empty())
            path = next.starts_with('/') ? next : path.append("/").append(next);
    return path;
}

std::vector<Axis> axesOf(const Node& node) {
    std::vector<Axis> axes;
    for (const Index length : node.dataset.shape())
        axes.push_back({length});
    if (isNexus(node))
        calibrateNexus(node, axes);
    else if (isHyperSpy(node))
        calibrateHyperSpy(node, axes);
    else if (isVelox(node))
        calibrateVelox(node, axes);
    else if (isEmd(node))
        calibrateEmd(node, axes);
    else
        calibrateFromScales(node, axes);
    return axes;
}

} // namespace fftscope::io
