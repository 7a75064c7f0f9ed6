#pragma once

#include "core/base/error.h"
#include "core/compute/engine_description.h"

#include <deque>
#include <future>

namespace fftscope {

struct EngineStatus {
    EngineInfo info;
    bool available = false;
    /// Why it cannot run.
    std::string reason;
};

/// The engines that the program knows. Each is probed and loaded on first need. Any thread may call it;
/// only `status`, `engine`, `host` and `choose` may wait.
class EngineRegistry {
public:
    static constexpr const char* automatic = "auto";
    static constexpr const char* hostId = "fftw";

    struct Source {
        EngineDescription description;
        std::function<EngineStatus()> probe;
        std::function<std::unique_ptr<Engine>()> load;
    };

    void add(Source source);

    std::vector<std::string> ids() const;
    const EngineDescription& description(const std::string& id) const;
    std::string nameOf(const std::string& id) const { return description(id).name; }
    EngineStatus status(const std::string& id);
    /// The status, if a probe has finished.
    std::optional<EngineStatus> known(const std::string& id) const;
    bool isLoaded(const std::string& id) const;
    /// Whether an engine does this transform. Its device can refuse only once the engine is loaded.
    bool takes(const std::string& id, const Transform& transform) const;
    /// A sentence for an engine that does not.
    std::string whyNotTaken(const std::string& id, const Transform& transform) const;
    /// The loaded GPU engine that "auto" would try first, or null.
    Engine* bestLoadedGpu(const Transform& transform, Wanted wanted = Wanted::Complex) const;
    /// Starts every driver's probe at once, for a caller that will want all engines.
    void probeSideBySide();

    /// Throws Error, with the reason, if the engine cannot run. It is never replaced by another.
    Engine& engine(const std::string& id);
    Engine& host() { return engine(hostId); }

    /// How long the choice of "auto" may take to start a GPU.
    enum class Patience {
        /// A single job: a GPU is started only if the job is long enough to repay that.
        OneJob,
        /// Interactive work: the best engine that has already been loaded.
        LoadedOnly,
    };

    struct Choice {
        Engine* engine;
        /// Why a GPU was passed over, if one was.
        std::string note;
    };

    /// Resolves "auto" too. Throws Error if a named engine does not take the transform, and OutOfMemory,
    /// before anything is allocated, if the job cannot fit.
    Choice choose(const std::string& id, const Transform& transform, Patience patience,
                  Wanted wanted = Wanted::Complex);
    /// Whether work that fails on this choice is tried again on the CPU: only where "auto" chose a GPU.
    static bool mayRetry(const std::string& id, const Choice& choice);
    /// The choice for that second try. If the fault is the job's own, the CPU meets it too.
    Choice afterFailure(const Error& error);

    /// Calls `work(choice)`, and again with the CPU if that throws Error and `mayRetry` allows it.
    template <class Work>
    auto runWithRetry(const std::string& id, const Choice& choice, const Work& work) {
        if (!mayRetry(id, choice))
            return work(choice);
        Choice second{};
        try {
            return work(choice);
        } catch (const Error& error) {
            second = afterFailure(error);
        }
        return work(second);
    }

private:
    struct Entry {
        Source source;
        /// Held while probing or loading.
        std::mutex starting;
        std::optional<EngineStatus> status;
        std::unique_ptr<Engine> engine;
    };

    Entry& entry(const std::string& id) const;
    /// The engines that "auto" may take, the best first.
    std::vector<std::string> candidatesFor(const Transform& transform, Wanted wanted) const;

    mutable std::deque<Entry> entries_;
    /// Guards each entry's `status` and `engine`.
    mutable std::mutex mutex_;
    std::once_flag probesStarted_;
    /// Last, so that the probes end before anything that they use.
    std::vector<std::future<void>> probes_;
};

/// The memory that a transform takes on its device: input, output and the library's scratch space.
Index workingBytes(const Transform& transform, const Device& device);

} // namespace fftscope
