#include "analysis/compare/comparison.h"

#include "core/base/host_memory.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/compute/engine_registry.h"
#include "core/compute/layout.h"
#include "core/compute/tolerance.h"

#include <fmt/ranges.h>

#include <utility>

namespace fftscope {
namespace {

constexpr Combination minus{.bFactor = -1};

double ratio(double error, double size) {
    return error == 0 ? 0 : error / size;
}

double roundTripError(Engine& engine, const Transform& transform, DeviceArray input,
                      const DeviceArray& result) {
    Device& device = engine.device();
    // C2R drops the part of its input that no real array has, and no inverse could bring that back.
    if (transform.real && !transform.isForward())
        input = device.symmetrize(input, spectrumLayout(transform));
    const DeviceArray back = engine.run(transform.reversed(), result);
    const Statistics error = statisticsOf(
        device.combine(back, input, {.aFactor = 1.0 / transform.length(), .bFactor = -1}, back.type()));
    return error.nonFinite > 0 ? INFINITY : ratio(error.rms, statisticsOf(input).rms);
}

std::string subjectFor(const std::vector<const Contender*>& rows) {
    constexpr std::array counted{"Both agree", "All three agree", "All four agree"};
    if (rows.size() == 1)
        return rows.front()->name + " agrees with the reference";
    return rows.size() - 2 < counted.size() ? counted.at(rows.size() - 2)
                                            : fmt::format("All {} agree", rows.size());
}

} // namespace

DeviceArray movedTo(Device& device, const DeviceArray& array) {
    return &array.device() == &device ? array : device.upload(array.device().download(array));
}

Comparison::Comparison(const HostTransforms& transforms, Device& host, Transform transform,
                       const Array& input, double scale, const Calibration& calibration)
    : transform_(std::move(transform)), referenceName_(transforms.referenceName(transform_.precision)) {
    // The reference's input and output at twice the width, then one result, its error and its round trip.
    requireHostMemory(4 * workingBytes(transform_, host), "the comparison");
    input_ = input.as(transform_.inputType());
    reference_ = transforms.reference(transform_, input_);
    statistics_ = statisticsOf(host.upload(reference_.values));
    field_ =
        Field::ofOutput(host.upload(reference_.values), transform_, scale, calibration, statistics_.peak);
    field_.keepPeaks = true;
}

double Comparison::tolerance() const {
    return toleranceFor(transform_.length(), transform_.precision);
}

Comparison Comparison::presentedLike(const Field& spectrum) const {
    Comparison result = *this;
    result.field_.scale = spectrum.scale;
    result.field_.calibration = spectrum.calibration;
    return result;
}

Contender Comparison::adopt(Contender row) const {
    Difference& difference = row.difference;
    const double factor = field_.scale / std::exchange(difference.error.scale, field_.scale);
    difference.error.calibration = field_.calibration;
    difference.largest *= factor;
    difference.valueThere *= factor;
    return row;
}

Comparison::Truth Comparison::truthOn(Device& device) const {
    const std::scoped_lock lock(truths_->mutex);
    std::map<Device*, Truth>& known = truths_->onDevice;
    if (!known.contains(&device))
        known.emplace(&device,
                      Truth{device.upload(reference_.values),
                            reference_.remainder ? device.upload(reference_.remainder) : DeviceArray()});
    return known.at(&device);
}

Difference Comparison::describe(const DeviceArray& error) const {
    const Statistics size = statisticsOf(error);
    const bool broken = size.nonFinite > 0;
    const Index worst = broken ? size.firstNonFinite : size.peakIndex;
    Field field = field_;
    field.values = error;
    field.peak = size.peak;
    return {field,
            broken ? INFINITY : ratio(size.rms, statistics_.rms),
            broken ? INFINITY : size.peak * field.scale,
            positionOf(worst, error.shape()),
            reference_.values.at(worst) * field.scale,
            !broken && size.peak == 0};
}

bool Comparison::hasWrongBin(const DeviceArray& error, double largest) const {
    const auto ruleFor = [&](const SpectrumLevels& levels) {
        return BinTolerance(transform_.shape, transform_.axes, levels, tolerance(),
                            epsilonOf(transform_.precision));
    };
    // Without a strong bin nearly every result passes the least that any bin is allowed, and stays on its
    // device.
    if (largest <= BinTolerance::strictestStandard * ruleFor({.rms = statistics_.rms}).floor())
        return false;

    const Array& truth = reference_.values;
    SpectrumLevels levels{.rms = statistics_.rms};
    for (Index i = 0; i < truth.size(); ++i)
        if (const Complex128 value = truth.at(i); std::norm(value) > levels.peak * levels.peak) {
            const Shape position = positionOf(i, truth.shape());
            double& level =
                std::ranges::all_of(transform_.axes, [&](int axis) { return position[axis] == 0; })
                    ? levels.dc
                    : levels.peak;
            level = std::max(level, std::abs(value));
        }
    const BinTolerance rule = ruleFor(levels);
    const Array errors = error.device().download(error);
    const auto shareAt = [&](Index i) {
        return std::abs(errors.at(i)) / rule.at(positionOf(i, truth.shape()), std::abs(truth.at(i)));
    };
    const double standard = BinTolerance::ownStandard(truth.size(), shareAt);
    const double least = standard * rule.floor();
    for (Index i = 0; i < errors.size(); ++i)
        if (std::norm(errors.at(i)) > least * least && shareAt(i) > standard)
            return true;
    return false;
}

Contender Comparison::judge(std::string id, std::string name, const DeviceArray& result) const {
    Device& device = result.device();
    const Truth truth = truthOn(device);
    DeviceArray error = device.combine(result, truth.values, minus, transform_.outputType());
    if (truth.remainder)
        error = device.combine(error, truth.remainder, minus, error.type());

    Contender row{
        .id = std::move(id), .name = std::move(name), .result = result, .difference = describe(error)};
    row.withinTolerance = row.difference.relativeL2 <= tolerance() &&
                          !hasWrongBin(error, row.difference.largest / field_.scale);
    return row;
}

Contender Comparison::run(Engine& library, const Progress& progress) const {
    Engine& engine = library.verbatim();
    Device& device = engine.device();
    try {
        const double planTime = millisecondsOf([&] { engine.plan(transform_); });
        progress.throwIfCancelled();
        const DeviceArray input = device.upload(input_);
        DeviceArray result;
        const auto once = [&] {
            result = {};
            result = engine.run(transform_, input);
            device.finish();
        };
        // A first run loads kernels and touches new memory, so it is timed only if there is no time for more.
        const double first = millisecondsOf(once);
        progress.throwIfCancelled();
        // Other engines may still be compiling, so a quick transform gets enough runs to outvote a stall.
        const double runTime = first > 500 && engine.info().id == EngineRegistry::hostId
                                   ? first
                                   : medianMilliseconds(once, first < 100 ? 3 : 1, 20);

        Contender row = judge(engine.info().id, engine.info().name, result);
        progress.throwIfCancelled();
        row.roundTripError = roundTripError(engine, transform_, input, result);
        row.planMilliseconds = planTime;
        row.runMilliseconds = runTime;
        return row;
    } catch (const Error& error) {
        return {.id = engine.info().id, .name = engine.info().name, .failure = error.what()};
    }
}

Difference Comparison::between(const Contender& first, const Contender& second) const {
    Device& device = (first.result.device().isHost() ? second : first).result.device();
    return describe(device.combine(movedTo(device, first.result), movedTo(device, second.result), minus,
                                   transform_.outputType()));
}

ErrorMap Comparison::map(const Difference& difference, ErrorKind kind) const {
    Field field = difference.error;
    if (kind == ErrorKind::Relative && statistics_.rms > 0)
        field.scale = 1 / statistics_.rms;
    if (kind != ErrorKind::Phase)
        return {field, Quantity::LogMagnitude};

    // Under a hundred times the rounding floor, a correct phase can already be off by half a degree.
    const double gain = statistics_.rms > 0 ? 1 / statistics_.rms : 1;
    const Combination phase{Combination::Kind::PhaseError, gain, gain, 100 * tolerance()};
    field = field.withValues(
        field.device().combine(field.values, truthOn(field.device()).values, phase, DType::Complex64));
    field.scale = 1;
    return {field, Quantity::Imaginary};
}

std::string Comparison::verdict(const std::vector<Contender>& rows) const {
    std::vector<const Contender*> ran;
    std::vector<std::string> wrong;
    for (const Contender& row : rows) {
        if (row.failure.empty())
            ran.push_back(&row);
        if (row.failure.empty() && !row.withinTolerance)
            wrong.push_back(row.name);
    }
    if (ran.empty())
        return "No engine could run this transform.";
    if (statistics_.nonFinite > 0)
        return "The input holds NaN or infinity, so the results cannot be compared.";

    const Contender& worst = **std::ranges::max_element(ran, {}, [](const Contender* row) {
        return std::pair(!row->withinTolerance, row->difference.largest);
    });
    const Difference& difference = worst.difference;
    if (wrong.empty() && difference.largest == 0)
        return subjectFor(ran) + " exactly.";

    const Shape bin = field_.binAt(field_.positionOfStored(difference.worstBin));
    std::string place = (field_.isSpectrum() ? "bin " : "sample ") + describePosition(bin);
    if (field_.isSpectrum() && std::ranges::all_of(transform_.axes, [&](int axis) { return bin[axis] == 0; }))
        place = transform_.axes.size() == bin.size() ? "DC" : "the DC " + place;
    const std::string largest = fmt::format("the largest difference, {}, is at {}, where the value is {}.",
                                            describeNumber(difference.largest, 2), place,
                                            describeNumber(std::abs(difference.valueThere), 2));
    // Beside a small value the difference would look large, so the sentence says what it follows.
    const double peak = statistics_.peak * field_.scale;
    if (wrong.empty())
        return fmt::format("{} to rounding; {}{}", subjectFor(ran), largest,
                           difference.largest > 1e-4 * std::abs(difference.valueThere)
                               ? " Rounding spreads from the largest value, " + describeNumber(peak, 2) + "."
                               : "");
    return fmt::format("{} {} from the reference by more than rounding; {}", fmt::join(wrong, " and "),
                       wrong.size() == 1 ? "differs" : "differ", largest);
}

} // namespace fftscope
