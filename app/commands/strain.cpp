#include "analysis/strain/strain.h"
#include "app/commands/commands.h"
#include "app/measuring.h"
#include "app/wiring.h"

#include <filesystem>
#include <fmt/format.h>

namespace fftscope {
namespace {

namespace fs = std::filesystem;

StrainRequest requestFrom(const Arguments& arguments, const Measured& measured, const Specimen& image) {
    StrainRequest request = measured.saved.strain.value_or(StrainRequest());
    request.spots = spotsFrom(arguments, image, request.spots);
    if (arguments.has("--resolution"))
        request.resolution = arguments.number("--resolution");
    if (const std::string slices = arguments.text("--reference"); !slices.empty()) {
        const Shape& whole = measured.dataset().values.shape();
        const bool ofImage = image.rank() == 2 && std::ranges::count(slices, ',') == 1;
        request.reference =
            Region::parse(slices, ofImage ? Shape{whole[image.axes[0]], whole[image.axes[1]]} : whole);
    }
    return request;
}

/// In a folder, each map is named after its file, extension and all, and after its frame.
std::string outputFor(const Arguments& arguments, const Measured& measured) {
    std::string target = arguments.text("--output");
    const bool everyFrame = measuresEveryFrame(arguments, measured);
    if (!namesFolder(target)) {
        if (isBatch(arguments) || everyFrame)
            throw Error("several maps need a folder for the output: -o FOLDER/");
        refuseToReplace(measured.path, target);
        return target;
    }
    makeFolder(target);
    std::string name = fs::path(measured.path).filename();
    for (int axis = 0; everyFrame && axis < measured.dataset().values.rank(); ++axis)
        if (!contains(measured.settings.transform.axes, axis))
            name += fmt::format(".{}", measured.selection.position[axis]);
    return fs::path(target) / (name + ".strain.npy");
}

Report measure(const Arguments& arguments, Measured& measured, Destinations& written) {
    const Specimen image = measured.specimen();
    const StrainRequest request = requestFrom(arguments, measured, image);
    const std::string output =
        arguments.has("--output") ? written.requireFree(outputFor(arguments, measured)) : "";
    const LocalLattice local = measureLocalLattice(image, request);
    const Strain strain = strainAgainst(local, request.reference);
    if (!output.empty()) {
        Calibration calibration = strain.calibration;
        if (!calibration.axes.empty())
            calibration.axes.emplace(calibration.axes.begin());
        services().files.write(output, strain.maps, calibration, {}, {0});
        written.take(output);
    }

    const std::string unit = unitSymbol(local.unit);
    Report report{.json = {{"output", orNull(output)},
                           {"shape", strain.maps.shape()},
                           {"spots", Json::array({asJson(local.spots.a), asJson(local.spots.b)})},
                           {"unit", reciprocalUnit(local.unit)},
                           {"resolution", local.resolution},
                           {"noise", local.noise},
                           {"border", asJson(local.border)},
                           {"means", strain.means},
                           {"deviations", strain.deviations},
                           {"blank_share", strain.blankShare}},
                  .exported = {{"resolution (" + unit + ")", "noise"}, {{local.resolution, local.noise}}},
                  .notes = strain.notes};
    report.lines.push_back(
        fmt::format("From the spots at {:.4g} and {:.4g} {}, with a resolution of {:.3g} {} and about "
                    "{:.2g}% of noise. The outer {:.0f} pixels are disturbed by the edge.",
                    1 / local.spots.a.length(), 1 / local.spots.b.length(), unit, local.resolution, unit,
                    100 * local.noise, std::max(local.border.y, local.border.x)));
    for (std::size_t map = 0; map < strainNames.size(); ++map) {
        const std::string name(strainNames[map]);
        report.lines.push_back(fmt::format("{}: mean {:.4f}, deviation {:.4f}", name, strain.means[map],
                                           strain.deviations[map]));
        report.exported.headings.insert(report.exported.headings.end(),
                                        {"mean " + name, "deviation " + name});
        report.exported.rows[0].insert(report.exported.rows[0].end(),
                                       {strain.means[map], strain.deviations[map]});
    }
    return report;
}

ExitStatus run(const Arguments& arguments) {
    Destinations written;
    return measureFiles(arguments,
                        {.measure = [&](Measured& measured) { return measure(arguments, measured, written); },
                         .members = {"output", "spots", "resolution", "means", "deviations"}});
}

} // namespace

Command strainCommand() {
    return {"strain", "Map strain and rotation by geometric phase analysis",
            Options{filesArgument(),
                    {"-o,--output", "FILE",
                     "The maps of εxx, εyy, εxy and the rotation; for several files, a FOLDER/"},
                    {"--reference", "SLICES", "The unstrained box, such as 0:128,0:128; the default is all"},
                    {"--spot", "FY,FX",
                     "Given twice, the spots to use; the default is the two with least noise", false, true},
                    {"--resolution", "LENGTH", "The width of the blur; the default follows the noise"}} +
                measuringOptions(),
            run};
}

} // namespace fftscope
