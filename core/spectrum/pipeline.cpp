#include "core/spectrum/pipeline.h"

#include "core/base/stopwatch.h"
#include "core/spectrum/flatten.h"

#include <fmt/core.h>
#include <future>

namespace fftscope {
namespace {

/// log10|X| is this times log10|X|².
constexpr float logMagnitudePerLogPower = 0.5F;
/// No finite float64 has a logarithm much further from zero.
constexpr double largestLogarithm = 324;

/// What the engine must give, so that the steps after it can make the wanted output.
Wanted wantedOfEngine(const Settings& settings, Wanted wanted) {
    if (settings.tile > 0)
        return Wanted::SummedPower;
    if (wanted == Wanted::Complex || settings.transform.direction != Direction::Forward)
        return Wanted::Complex;
    return wanted == Wanted::LogPower && !settings.flatten ? Wanted::LogPower : Wanted::Magnitude;
}

/// Whoever wants the complex spectrum may also compare it with what the engine was given.
DeviceArray submit(Analysis& analysis, TransformRequest request, Wanted wanted) {
    if (wanted == Wanted::Complex) {
        request.prepare();
        analysis.prepared = request.source;
    }
    return analysis.engine->compute(std::move(request));
}

/// The first tile, in the corner of the region.
Preparation firstTile(const Settings& settings, const Shape& shape, const Axes& axes) {
    Preparation preparation = settings.preparation;
    if (settings.tile > 0) {
        preparation.region = preparation.regionIn(shape);
        for (const int axis : axes)
            preparation.region->extent[axis] = std::min(preparation.region->extent[axis], settings.tile);
    }
    return preparation;
}

/// The root of the mean power. Tiles are spread evenly from edge to edge, at most half a tile apart.
DeviceArray averageTiles(Analysis& analysis, const DeviceArray& source, double peak, Wanted wanted,
                         const Progress& progress) {
    Engine& engine = *analysis.engine;
    const Region whole = analysis.settings.preparation.regionIn(source.shape());
    Preparation tile = firstTile(analysis.settings, source.shape(), analysis.transform.axes);
    Shape counts(source.rank(), 1);
    for (const int axis : analysis.transform.axes) {
        const Index length = tile.region->extent[axis];
        counts[axis] += (2 * (whole.extent[axis] - length) + length - 1) / length;
    }

    const Index total = elementCount(counts);
    const double gain = peak > 0 ? 1 / peak : 1;
    DeviceArray sum = engine.device().upload(Array::zeros(analysis.transform.outputShape(), DType::Float64));
    for (Index number = 0; number < total; ++number) {
        progress.report(static_cast<double>(number) / static_cast<double>(total));
        const Shape place = positionOf(number, counts);
        for (const int axis : analysis.transform.axes)
            tile.region->origin[axis] =
                whole.origin[axis] + place[axis] * (whole.extent[axis] - tile.region->extent[axis]) /
                                         std::max<Index>(1, counts[axis] - 1);
        TransformRequest request = requestFor(engine, source, tile, analysis.transform);
        request.wanted = Wanted::SummedPower;
        request.sum = sum;
        request.gain = gain;
        sum = submit(analysis, std::move(request), wanted);
    }
    const DeviceArray root =
        engine.device().combine(sum, sum, {Combination::Kind::Root, 1.0 / total}, DType::Float64);
    return engine.device().scale(root, 1 / gain);
}

void requireNoOverflow(const DeviceArray& output, const Transform& transform) {
    if (statisticsOf(output).nonFinite > 0)
        throw Error(fmt::format("the transform overflows {}{}", nameOf(transform.precision),
                                transform.precision == Precision::Single ? "; use float64" : ""));
}

/// The engine's own log power has the true values already, so it is given the normalization.
DeviceArray transformWhole(Analysis& analysis, DeviceArray values, double scale, Wanted wanted) {
    TransformRequest request =
        requestFor(*analysis.engine, std::move(values), analysis.settings.preparation, analysis.transform);
    request.wanted = wantedOfEngine(analysis.settings, wanted);
    request.factor = logMagnitudePerLogPower;
    request.offset = static_cast<float>(std::log10(scale));
    return submit(analysis, std::move(request), wanted);
}

Field logMagnitudeOf(Field field) {
    Device& device = field.device();
    field.values = device.convert(field.values, complexType(precisionOf(field.values.type())));
    field.values =
        device.logPower(field.values, logMagnitudePerLogPower, static_cast<float>(std::log10(field.scale)));
    field.scale = 1;
    field.peak = largestLogarithm;
    device.finish();
    return field;
}

} // namespace

Transform Settings::transformOf(const Dataset& dataset) const {
    TransformOptions options = transform;
    options.precision = options.precision.value_or(dataset.defaultPrecision());
    const Shape& shape = dataset.values.shape();
    const Axes axes = resolveAxes(options.axes, dataset.values.rank());
    if (!keepsPhase() && options.direction != Direction::Forward)
        throw Error("tile averages and flattening are for forward transforms");
    if (elementCount(shape) == 0)
        return options.resolve(shape, dataset.values.type());
    return options.resolve(firstTile(*this, shape, axes).preparedShape(shape, axes), dataset.values.type());
}

bool Settings::suit(const Dataset& dataset) const {
    try {
        transformOf(dataset);
        return true;
    } catch (const Error&) {
        return false;
    }
}

Settings Settings::suiting(const Dataset& dataset) {
    Settings settings;
    settings.transform.real = !isComplex(dataset.values.type());
    if (!dataset.stackAxes.empty())
        for (const int axis : allAxes(dataset.values.rank()))
            if (!contains(dataset.stackAxes, axis))
                settings.transform.axes.push_back(axis);
    return settings;
}

Analysis analyse(Engine& engine, std::shared_ptr<const Source> source, const Settings& settings,
                 const Progress& progress, Wanted wanted) {
    const Transform transform = settings.transformOf(source->dataset());
    const Calibration calibration = source->dataset().calibration;
    const Wanted ofEngine = wantedOfEngine(settings, wanted);
    const bool logFromEngine = ofEngine == Wanted::LogPower;
    Analysis analysis{std::move(source), settings, transform, &engine};

    // A large first plan takes as long as a large upload, and neither needs the other.
    const bool overlaps = !engine.device().isHost() && !engine.isPlanned(transform, ofEngine);
    auto planning = std::async(overlaps ? std::launch::async : std::launch::deferred,
                               [&] { return millisecondsOf([&] { engine.plan(transform, ofEngine); }); });
    // Logarithms need no bound on their size, which saves converting and scanning the source.
    if (!logFromEngine)
        analysis.input = analysis.source->on(engine.device());
    DeviceArray values = logFromEngine ? engine.device().upload(analysis.source->dataset().values)
                                       : analysis.input.field.values;
    const Statistics statistics = analysis.input.statistics;
    if (wanted == Wanted::LogPower) {
        analysis.source.reset();
        analysis.input = {};
    }
    progress.throwIfCancelled();
    analysis.planMilliseconds = planning.get();
    progress.throwIfCancelled();

    // No bin exceeds the sum of the input's magnitudes; removing a mean or a smooth part can double those.
    const double peak =
        logFromEngine ? largestLogarithm : 2 * statistics.peak * static_cast<double>(transform.length());
    const double scale = scaleOf(settings.transform.normalization, transform);
    const Stopwatch watch;
    DeviceArray output = settings.tile > 0 ? averageTiles(analysis, values, peak, wanted, progress)
                                           : transformWhole(analysis, std::move(values), scale, wanted);
    if (!transform.isForward() && settings.preparation.centredOrigin)
        output = centre(output, transform.axes);
    if (statistics.nonFinite == 0 && peak > (transform.precision == Precision::Single ? 1e38 : 1e307))
        requireNoOverflow(output, transform);

    analysis.spectrum = Field::ofOutput(output, transform, logFromEngine ? 1 : scale, calibration, peak);
    output = {};
    if (settings.flatten)
        analysis.spectrum = flattened(analysis.spectrum);
    if (wanted == Wanted::LogPower && !logFromEngine)
        analysis.spectrum = logMagnitudeOf(std::move(analysis.spectrum));
    analysis.spectrum.centred = settings.centred;
    analysis.spectrum.storedHalfOnly = settings.storedHalfOnly && analysis.spectrum.halved;
    analysis.runMilliseconds = watch.milliseconds();
    return analysis;
}

Analysis analyse(EngineRegistry& engines, EngineRegistry::Patience patience,
                 std::shared_ptr<const Source> source, const Settings& settings, const Progress& progress,
                 Wanted wanted) {
    const EngineRegistry::Choice first = engines.choose(
        settings.engine, settings.transformOf(source->dataset()), patience, wantedOfEngine(settings, wanted));
    return engines.runWithRetry(settings.engine, first, [&](const EngineRegistry::Choice& choice) {
        // The last try is given the source for good, so that it can free the data early.
        std::shared_ptr<const Source> given = source;
        if (!EngineRegistry::mayRetry(settings.engine, choice))
            source.reset();
        Analysis analysis = analyse(*choice.engine, std::move(given), settings, progress, wanted);
        analysis.note = choice.note;
        return analysis;
    });
}

} // namespace fftscope
