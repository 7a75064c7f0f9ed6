#include "app/commands/commands.h"
#include "app/output.h"
#include "app/shared_options.h"
#include "app/terminal.h"
#include "app/wiring.h"

namespace fftscope {
namespace {

ExitStatus run(const Arguments& arguments) {
    const std::string path = arguments.text("FILE");
    Dataset dataset = handleNonFinite(arguments, readDataset(arguments, path));
    Field result = concerning(path, [&] {
        const Settings settings = settingsFrom(arguments, dataset.values.shape());
        const Analysis analysis =
            analyse(services().engines, EngineRegistry::Patience::OneJob,
                    std::make_shared<Source>(std::move(dataset)), settings, beginStep("Transforming"));
        printNote(analysis.note);
        return analysis.spectrum;
    });
    Device& device = result.device();
    services().files.write(arguments.text("--output"),
                           device.download(device.scale(result.values, result.scale)),
                           result.shownCalibration(), beginStep("Writing"));
    if (arguments.has("--json"))
        printJson({{"output", arguments.text("--output")},
                   {"shape", result.values.shape()},
                   {"dtype", nameOf(result.values.type())}});
    return Done;
}

} // namespace

Command fftCommand() {
    return {"fft", "Write the transform, as NumPy's fftn, ifftn, rfftn or irfftn gives it",
            Options{fileArgument(), outputOption("The result: .npy, .tif or .mrc"), jsonFlag()} +
                readingOptions() + nonFiniteOptions() + transformOptions(),
            run};
}

} // namespace fftscope
