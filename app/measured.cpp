#include "app/measured.h"

#include "app/output.h"
#include "app/terminal.h"
#include "app/wiring.h"

#include <fmt/format.h>

namespace fftscope {

Measured::Measured(const Arguments& arguments, const std::string& file, Use use) : path(file) {
    Work work = readWork(arguments, path, use);
    settings = work.settings;
    saved = work.measurements;
    settings.transform.axes =
        concerning(path, [&] { return Selection::of(settings).measuredAxes(work.dataset); });
    selection = Selection::of(settings);
    source = std::make_shared<Source>(std::move(work.dataset));
}

Engine& Measured::engine() {
    if (choice_.engine == nullptr) {
        choice_ = engineForMeasuring(services().engines, settings.engine, EngineRegistry::Patience::OneJob,
                                     dataset());
        printNote(choice_.note);
    }
    return *choice_.engine;
}

Report Measured::reportBy(const std::function<Report(Measured&)>& method) {
    Measured untouched = *this;
    try {
        return method(*this);
    } catch (const NoAnswer&) {
        throw;
    } catch (const Error& error) {
        if (choice_.engine == nullptr || !EngineRegistry::mayRetry(settings.engine, choice_))
            throw;
        untouched.choice_ = services().engines.afterFailure(error);
    }
    *this = std::move(untouched);
    Report report = method(*this);
    printNote(choice_.note); // Only now is it known that the fault was the GPU's.
    return report;
}

Specimen Measured::specimenOf(const Measured& other) {
    Selection theirs = other.selection;
    if (other.dataset().values.shape() == dataset().values.shape())
        theirs.position = selection.position;
    else if (const std::size_t frames = theirs.frames(other.dataset()).size();
             frames > 1 && !std::exchange(hasNotedStack_, true))
        printNote(fmt::format("{}: this is a stack of {} frames, and only its first is compared; name it "
                              "second, with --csv, to compare each",
                              other.path, frames));
    return concerning(other.path, [&] { return Specimen::of(engine(), *other.source, theirs); });
}

Analysis Measured::analysis(Wanted wanted) const {
    Analysis result = analyse(services().engines, EngineRegistry::Patience::OneJob, source, settings,
                              beginStep("Transforming"), wanted);
    printNote(result.note);
    return result;
}

std::vector<Vector2> spotsFrom(const Arguments& arguments, const Specimen& image,
                               std::vector<Vector2> otherwise) {
    if (!arguments.has("--spot") || image.rank() != 2)
        return otherwise;
    std::vector<Vector2> spots;
    for (const std::string& text : arguments.all("--spot")) {
        const std::vector<double> numbers = Arguments::numbersIn(text, "--spot");
        if (numbers.size() != 2 || arguments.all("--spot").size() != 2)
            throw Error("give --spot FY,FX twice");
        const Vector2 cycles = spots.emplace_back(Vector2{numbers[0], numbers[1]} * image.pixel());
        if (std::max(std::abs(cycles.y), std::abs(cycles.x)) > 0.5)
            throw Error(fmt::format("--spot {} is beyond Nyquist; frequencies here are in {}", text,
                                    reciprocalUnit(image.unit)));
    }
    return spots;
}

} // namespace fftscope
