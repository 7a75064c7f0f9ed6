#include "ui/model/results/filter_result.h"

#include "core/spectrum/presentation.h"

namespace fftscope {
namespace {

bool canFilter(const Analysis& analysis) {
    return analysis.transform.isForward() || !analysis.transform.real;
}

const Field& imageOf(const Analysis& analysis) {
    return analysis.transform.isForward() ? analysis.input.field : analysis.spectrum;
}

/// That of the whole data, whatever region or tile the spectrum is of.
std::vector<float> aspectOfData(const Analysis& analysis) {
    return aspectOf({.lengths = analysis.input.field.lengths,
                     .frequencyAxes = analysis.transform.axes,
                     .calibration = imageOf(analysis).calibration});
}

/// Masks on k-space are masks on the spectrum of its image.
Settings plainSettings(const Analysis& shown) {
    if (shown.transform.isForward())
        return filterSettings(shown.settings, shown.source->dataset());
    return {.engine = shown.settings.engine,
            .transform = shown.settings.transform,
            .preparation = {.centredOrigin = shown.settings.preparation.centredOrigin}};
}

Analysis spectrumOfImage(Engine& engine, const Analysis& kSpace, const Progress& progress) {
    const Field image = analyse(engine, kSpace.source, plainSettings(kSpace), progress).spectrum;
    Dataset dataset = Dataset::from(image.download(), kSpace.source->dataset().name);
    dataset.calibration = image.calibration;
    return analyse(engine, std::make_shared<Source>(std::move(dataset)),
                   {.transform = {.axes = kSpace.transform.axes}}, progress);
}

/// `known` is the last run, if there was one.
Analysis plainSpectrum(Engine& engine, const Analysis& shown, const FilterKey& key, const FilterRun* known,
                       const Progress& progress) {
    const bool mayReuse = known != nullptr && known->plain.engine == &engine;
    if (!shown.transform.isForward())
        return mayReuse && known->isOf(key) ? known->plain : spectrumOfImage(engine, shown, progress);
    if (mayReuse)
        if (std::optional<Analysis> plain = presentedAgain(known->plain, shown.source, key.settings))
            return std::move(*plain);
    return analyse(engine, shown.source, key.settings, progress);
}

} // namespace

FilterResult::FilterResult(Document& document) : Derived(document, "Filtering") {
    connect(&finding_, &Job::failed, &document, &Document::failed);
    connect(&document, &Document::sourceChanged, &finding_, &Job::abandon);
}

std::optional<Filtered> FilterResult::filtered() const {
    if (!value())
        return std::nullopt;
    Filtered result = value()->filtered;
    if (isCurrent())
        result.result.calibration = result.removed.calibration = imageOf(*document_.analysis()).calibration;
    return result;
}

template <class Use>
auto FilterResult::withPlainSpectrum(Use use) const {
    return [&engines = document_.services().engines, shown = document_.analysis(), known = value(),
            key = keyOf(*document_.analysis()), use](const Progress& progress) {
        return engines.runWithRetry(
            shown->settings.engine, {shown->engine}, [&](const EngineRegistry::Choice& choice) {
                Analysis plain = plainSpectrum(*choice.engine, *shown, key, known.get(), progress);
                plain.note = choice.note;
                return use(plain);
            });
    };
}

FilterKey FilterResult::keyOf(const Analysis& shown) const {
    return {document_.dataSerial(), plainSettings(shown), shown.engine, aspectOfData(shown),
            document_.markings().masks};
}

void FilterResult::update() {
    const auto& shown = document_.analysis();
    // Its arrays are several times the data, so they go as soon as nobody looks.
    if (!isWanted() || !shown)
        return withhold({});
    if (!canFilter(*shown))
        return withhold("Masks need a whole spectrum, and C2R is given only half of one.");
    const FilterKey key = keyOf(*shown);
    require(key, withPlainSpectrum([key](const Analysis& plain) {
                return FilterRun{key, plain, applyMasks(plain, key.masks)};
            }),
            Overlap::Follow);
}

void FilterResult::forget() {
    finding_.abandon();
    Derived::forget();
}

void FilterResult::findSpikes(const Shape& slice, const std::function<void(std::vector<Spike>)>& found) {
    if (!document_.analysis() || !canFilter(*document_.analysis()))
        return;
    finding_.start(withPlainSpectrum([slice](const Analysis& plain) {
                       return fftscope::findSpikes(plain, std::ssize(slice) == plain.spectrum.rank()
                                                              ? std::optional(slice)
                                                              : std::nullopt);
                   }),
                   found);
}

} // namespace fftscope
