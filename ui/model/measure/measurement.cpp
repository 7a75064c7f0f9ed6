#include "ui/model/measure/measurement.h"

namespace fftscope {

void Measurement::choose(const Shape& position, const std::shared_ptr<const Source>& second) {
    const bool moved = std::exchange(position_, position) != position;
    if (std::exchange(second_, second) != second || moved)
        update();
}

void Measurement::rest() {
    if (std::exchange(second_, nullptr))
        forget();
    Derived::rest();
}

void Measurement::update() {
    const auto& analysis = document_.analysis();
    if (!analysis)
        return withhold({});
    const Settings& shown = analysis->settings;
    MeasurementKey key{document_.dataSerial(),
                       analysis->source->dataset().calibration,
                       {.engine = shown.engine},
                       Selection::of(shown),
                       {},
                       second_};
    if (method_.followsPreparation)
        key.settings = {.engine = shown.engine,
                        .transform = {.axes = shown.transform.axes,
                                      .real = !isComplex(analysis->input.field.values.type())},
                        .preparation = shown.preparation,
                        .tile = shown.tile};
    if (std::ssize(position_) == analysis->spectrum.rank() && !method_.followsPreparation) {
        key.selection.position = position_;
        for (const int axis : analysis->transform.axes)
            key.selection.position[axis] = 0;
    }
    method_.take(document_.markings().measurements, key.requests);

    require(
        key,
        [&services = document_.services(), source = analysis->source, key, earlier = value(),
         run = method_.run](const Progress& progress) {
            const std::string& id = key.settings.engine;
            return services.engines.runWithRetry(
                id,
                engineForMeasuring(services.engines, id, EngineRegistry::Patience::LoadedOnly,
                                   source->dataset()),
                [&](const EngineRegistry::Choice& choice) {
                    MeasurementOutcome outcome{.key = key, .note = choice.note};
                    try {
                        outcome.answer = run({services, *choice.engine, source, key, earlier, progress});
                    } catch (const NoAnswer& refusal) {
                        outcome.refusal = refusal;
                    }
                    return outcome;
                });
        },
        Overlap::Follow);
}

void Measurement::addTo(Markings& markings) const {
    if (value() && !value()->refusal)
        method_.take(Measurements(markings.measurements), markings.measurements);
}

} // namespace fftscope
