#include "core/compute/engine_registry.h"

#include "core/base/text.h"
#include "core/compute/losable.h"

#include <fmt/ranges.h>
#include <omp.h>

namespace fftscope {
namespace {

/// Starting CUDA and crossing the bus take most of a second, in which each core transforms about this many
/// points.
constexpr Index repaysGpuStart = Index{1} << 26;

std::string noteOfCpu(const std::string& reason) {
    return reason + "; using the CPU";
}

void requireRoom(const Engine& engine, const Transform& transform) {
    const Index needed = workingBytes(transform, engine.device());
    // Asking costs more than a small job does, and a failed allocation is reported too.
    if (needed < 1 << 26 || engine.device().isHost())
        return;
    const Index available = engine.device().availableMemory();
    if (needed > available)
        throw OutOfMemory(fmt::format("not enough GPU memory: {} in {} needs {}, and {} has {} free",
                                      describeShape(transform.shape), nameOf(transform.precision),
                                      describeBytes(needed), engine.info().device, describeBytes(available)));
}

} // namespace

Index workingBytes(const Transform& transform, const Device& device) {
    const Index spectrum = elementCount(transform.spectrumShape()) * sizeOf(complexType(transform.precision));
    return spectrum * (device.isHost() ? 2 : 3);
}

void EngineRegistry::add(Source source) {
    entries_.emplace_back().source = std::move(source);
}

EngineRegistry::Entry& EngineRegistry::entry(const std::string& id) const {
    for (Entry& candidate : entries_)
        if (candidate.source.description.id == id)
            return candidate;
    throw Error(fmt::format("'{}' is not an engine: use {}, {}", id, automatic, fmt::join(ids(), ", ")));
}

std::vector<std::string> EngineRegistry::ids() const {
    std::vector<std::string> result;
    result.reserve(entries_.size());
    for (const Entry& each : entries_)
        result.push_back(each.source.description.id);
    return result;
}

const EngineDescription& EngineRegistry::description(const std::string& id) const {
    return entry(id).source.description;
}

std::optional<EngineStatus> EngineRegistry::known(const std::string& id) const {
    const std::scoped_lock lock(mutex_);
    std::optional<EngineStatus> status = entry(id).status;
    if (!status || !status->available)
        return status;
    // The engines of a module share its device, so those that are not loaded yet are lost with it.
    for (const Entry& each : entries_)
        if (each.engine &&
            std::string_view(each.source.description.module.file) == description(id).module.file)
            if (const std::optional<std::string> reason = whyLost(*each.engine))
                return EngineStatus{status->info, false, *reason};
    return status;
}

bool EngineRegistry::isLoaded(const std::string& id) const {
    const std::scoped_lock lock(mutex_);
    return entry(id).engine != nullptr && !whyLost(*entry(id).engine);
}

bool EngineRegistry::takes(const std::string& id, const Transform& transform) const {
    return description(id).takes(transform) && (!isLoaded(id) || entry(id).engine->takes(transform));
}

std::string EngineRegistry::whyNotTaken(const std::string& id, const Transform& transform) const {
    return description(id).takes(transform)
               ? fmt::format("Its device cannot do {} in {}.", describeShape(transform.shape),
                             fftscope::nameOf(transform.precision))
               : fmt::format("It takes {}.", description(id).limits);
}

std::vector<std::string> EngineRegistry::candidatesFor(const Transform& transform, Wanted wanted) const {
    std::vector<std::string> order;
    for (const Entry& each : entries_) {
        const EngineDescription& candidate = each.source.description;
        order.insert(std::ranges::find(order, candidate.standsBefore), candidate.id);
    }
    std::erase_if(order, [&](const std::string& id) {
        return !takes(id, transform) || !description(id).isPreferred(transform, wanted);
    });
    return order;
}

Engine* EngineRegistry::bestLoadedGpu(const Transform& transform, Wanted wanted) const {
    for (const std::string& id : candidatesFor(transform, wanted))
        if (isLoaded(id) && entry(id).engine->info().onGpu)
            return entry(id).engine.get();
    return nullptr;
}

void EngineRegistry::probeSideBySide() {
    std::call_once(probesStarted_, [this] {
        for (const std::string& id : ids())
            if (description(id).module.needsDriver)
                probes_.push_back(std::async(std::launch::async, [this, id] { status(id); }));
    });
}

EngineStatus EngineRegistry::status(const std::string& id) {
    if (auto found = known(id))
        return *found;
    Entry& wanted = entry(id);
    const std::scoped_lock starting(wanted.starting);
    if (auto found = known(id))
        return *found;
    EngineStatus probed = wanted.source.probe();
    probed.info.id = id;
    probed.info.name = nameOf(id);
    {
        const std::scoped_lock lock(mutex_);
        wanted.status = probed;
    }
    return *known(id); // The probe's process knows nothing of a device that this one has lost.
}

Engine& EngineRegistry::engine(const std::string& id) {
    Entry& wanted = entry(id);
    if (!isLoaded(id) && status(id).available) {
        const std::scoped_lock starting(wanted.starting);
        try {
            if (!isLoaded(id) && status(id).available) {
                std::unique_ptr<Engine> loaded = wanted.source.load();
                const std::scoped_lock lock(mutex_);
                wanted.engine = std::move(loaded);
            }
        } catch (const Error& error) {
            const std::scoped_lock lock(mutex_);
            wanted.status->available = false;
            wanted.status->reason = error.what();
        }
    }
    if (!isLoaded(id))
        throw Error(fmt::format("{} cannot run: {}", nameOf(id), status(id).reason));
    return *wanted.engine;
}

EngineRegistry::Choice EngineRegistry::choose(const std::string& id, const Transform& transform,
                                              Patience patience, Wanted wanted) {
    if (id != automatic) {
        // An engine that cannot run says that first, and one with limits of its own says what they are.
        if (Engine& named = engine(id); !named.takes(transform))
            named.plan(transform);
        if (!takes(id, transform))
            throw Error(fmt::format("{} cannot do the {} of {} in {}", nameOf(id), transform.kindName(),
                                    describeShape(transform.shape), fftscope::nameOf(transform.precision)));
        requireRoom(engine(id), transform);
        return {&engine(id), {}};
    }
    std::string note;
    const bool mayStart = patience == Patience::OneJob &&
                          elementCount(transform.shape) >= repaysGpuStart * omp_get_max_threads();
    const auto runsOnGpu = [&](const std::string& candidate) {
        return (mayStart || isLoaded(candidate)) && status(candidate).available &&
               status(candidate).info.onGpu;
    };
    const auto lossOf = [this](const std::string& candidate) {
        const std::scoped_lock lock(mutex_);
        return entry(candidate).engine ? whyLost(*entry(candidate).engine) : std::nullopt;
    };
    for (const std::string& each : candidatesFor(transform, wanted)) {
        const EngineDescription& candidate = description(each);
        if (const std::optional<std::string> reason = lossOf(each))
            note = noteOfCpu(*reason);
        // After one GPU engine has failed the others are passed over: they would run on the same card.
        if (candidate.module.needsDriver ? !note.empty() || !runsOnGpu(candidate.id)
                                         : !status(candidate.id).available)
            continue;
        try {
            if (!engine(candidate.id).takes(transform))
                continue;
            requireRoom(engine(candidate.id), transform);
            return {&engine(candidate.id), note};
        } catch (const Error& error) {
            note = noteOfCpu(error.what());
        }
    }
    return {&host(), note};
}

bool EngineRegistry::mayRetry(const std::string& id, const Choice& choice) {
    return id == automatic && choice.engine->info().onGpu;
}

EngineRegistry::Choice EngineRegistry::afterFailure(const Error& error) {
    return {&host(), noteOfCpu(error.what())};
}

} // namespace fftscope
