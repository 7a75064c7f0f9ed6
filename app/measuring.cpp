#include "app/measuring.h"

#include "analysis/peaks/subject.h"
#include "app/shared_options.h"
#include "app/terminal.h"
#include "app/wiring.h"
#include "core/base/natural_order.h"
#include "core/base/text.h"

#include <filesystem>
#include <fmt/ranges.h>

namespace fftscope {
namespace {

namespace fs = std::filesystem;

/// The option that supplies what is missing.
std::string adviceFor(NoAnswer::Missing missing) {
    switch (missing) {
    case NoAnswer::Missing::Calibration: return " (--spacing 1.06 --unit angstrom gives the pixel size)";
    case NoAnswer::Missing::Optics: return " (--voltage KV --cs MM)";
    default: return {};
    }
}

Report reportOn(Measured& measured, const Measuring& measuring) {
    try {
        beginStep("Measuring");
        return measured.reportBy(measuring.measure);
    } catch (const NoAnswer& error) {
        if (!error.foundNothing())
            throw Error(error.what() + adviceFor(error.missing()));
        Report report{.notes = {error.what()}, .foundNothing = true};
        for (const std::string& member : measuring.members)
            report.json[member] = nullptr;
        return report;
    }
}

/// For a CSV, a folder stands for its files, and else for the stack that they make.
std::vector<std::string> pathsFrom(const Arguments& arguments, const std::string& key) {
    std::vector<std::string> paths;
    std::error_code absent;
    const auto isCsv = [&](const fs::path& path) {
        if (lowerCase(path.extension().string()) != ".csv")
            refuseToReplace(path, arguments.text("--csv"));
        return fs::equivalent(path, arguments.text("--csv"), absent);
    };
    refuseToReplace(arguments.text("--project"), arguments.text("--csv"));
    for (const std::string& given : arguments.all(key)) {
        refuseToReplace(given, arguments.text("--csv"));
        if (!arguments.has("--csv") || !fs::is_directory(given, absent)) {
            paths.push_back(given);
            continue;
        }
        const auto first = std::ssize(paths);
        for (const fs::directory_entry& entry : fs::directory_iterator(given))
            if (entry.is_regular_file(absent) && !entry.path().filename().string().starts_with('.') &&
                !Project::isNamedBy(entry.path()) && !isCsv(entry.path()))
                paths.push_back(entry.path());
        if (first == std::ssize(paths))
            throw Error(given + ": the folder has no files");
        std::sort(paths.begin() + first, paths.end(), naturallyBefore);
    }
    return paths;
}

Shape frameOf(const Measured& measured) {
    Shape frame = frameAt(measured.selection.position, measured.settings.transform.axes, {});
    std::erase(frame, Subject::transformed);
    return frame;
}

/// One bad file or frame must not cost the rest of a night's data.
Entry failureOf(const std::string& path, const Shape& frame, const Error& error) {
    std::string why = error.what();
    why.erase(0, why.starts_with(path + ": ") ? path.size() + 2 : 0);
    return {path, frame, {.json = {{"error", why}}, .notes = {why}, .foundNothing = true}};
}

void addEntries(std::vector<Entry>& entries, const Arguments& arguments, const std::string& path,
                const Measuring& measuring) {
    Measured measured(arguments, path, measuring.use);
    const std::vector<Selection> frames =
        measuring.byFrame ? measured.selection.frames(measured.dataset()) : std::vector{measured.selection};
    for (const Selection& frame : frames) {
        measured.selection = frame;
        Entry entry{path, frames.size() > 1 ? frameOf(measured) : Shape()};
        const bool onlyFirst = frames.size() > 1 && !arguments.has("--csv");
        try {
            entry.report = concerning(path, [&] { return reportOn(measured, measuring); });
        } catch (const Error& error) {
            if (frames.size() == 1 || onlyFirst)
                throw;
            entry = failureOf(path, entry.frame, error);
        }
        if (onlyFirst)
            entry.report.notes.push_back(
                fmt::format("this is a stack of {} frames, and frame {} was measured; {}--csv measures all",
                            frames.size(), fmt::join(entry.frame, ", "),
                            measuring.key == "FILE" ? "--region chooses another, and " : ""));
        entries.push_back(std::move(entry));
        if (onlyFirst)
            break;
    }
}

} // namespace

Option filesArgument(const std::string& name, const std::string& what) {
    return {name, "FILE", what + "; or several, or with --csv a folder, each measured alone", true, true};
}

Option csvOption() {
    return {"--csv", "FILE", "Write the results of all files as one table"};
}

Options measuringOptions() {
    return Options{jsonFlag(),
                   csvOption(),
                   {"--region", "SLICES", "A box, such as 0:512,100:612"},
                   {"--axes", "LIST", "The axes to measure; the default is all but those of a stack"},
                   projectOption(),
                   engineOption()} +
           readingOptions() + nonFiniteOptions();
}

bool isBatch(const Arguments& arguments, const std::string& key) {
    std::error_code absent;
    return arguments.all(key).size() > 1 ||
           (arguments.has("--csv") && fs::is_directory(arguments.text(key), absent));
}

bool measuresEveryFrame(const Arguments& arguments, const Measured& measured) {
    return arguments.has("--csv") && Selection::of(measured.settings).frames(measured.dataset()).size() > 1;
}

ExitStatus measureFiles(const Arguments& arguments, const Measuring& measuring) {
    const bool batch = isBatch(arguments, measuring.key);
    std::vector<Entry> entries;
    for (const std::string& path : pathsFrom(arguments, measuring.key)) {
        try {
            addEntries(entries, arguments, path, measuring);
        } catch (const Error& error) {
            if (!batch)
                throw;
            entries.push_back(failureOf(path, {}, error));
        }
    }
    if (std::ranges::all_of(entries, [](const Entry& entry) { return entry.report.json.contains("error"); }))
        throw Error(fmt::format("none of the {} {} could be measured; {}: {}", entries.size(),
                                batch ? "files" : "frames", entries.front().path,
                                entries.front().report.notes.front()));

    if (arguments.has("--csv"))
        services().files.writeBytes(arguments.text("--csv"), csvOf(entries));
    const bool listed = batch || entries.size() > 1;
    Json list = Json::array();
    for (const auto& [path, frame, report] : entries) {
        const std::string name =
            frame.empty() || !listed ? path : fmt::format("{}, frame {}", path, fmt::join(frame, ", "));
        for (const std::string& note : report.notes)
            printNote(fmt::format("{}: {}", name, note));
        Json& json = list.emplace_back(listed ? Json{{"file", path}} : Json::object());
        json.update(report.json);
        json["notes"] = report.notes;
        if (!frame.empty())
            json["frame"] = frame;
        if (arguments.has("--json") || arguments.has("--csv"))
            continue;
        if (listed)
            printLine(name);
        printText(report, measuring.shownDigits);
    }
    if (arguments.has("--json"))
        printJson(listed ? Json{{"files", list}} : list.front());
    return std::ranges::any_of(entries, [](const Entry& entry) { return entry.report.foundNothing; })
               ? ResultsDiffer
               : Done;
}

} // namespace fftscope
