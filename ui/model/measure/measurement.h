#pragma once

#include "analysis/measure/specimen.h"
#include "ui/model/document.h"

#include <any>

namespace fftscope {

/// All that a measurement is computed from.
struct MeasurementKey {
    int data = 0;
    Calibration calibration;
    /// Only those that the measurement follows.
    Settings settings;
    Selection selection;
    /// Only its own.
    Measurements requests;
    /// The other of two, where that is an open document's.
    std::shared_ptr<const Source> second;

    bool operator==(const MeasurementKey&) const = default;
};

struct MeasurementOutcome {
    MeasurementKey key;
    /// One of the two is set.
    std::any answer;
    std::optional<NoAnswer> refusal;
    /// Why a GPU was passed over, if one was.
    std::string note;
};

/// What a measurement's work is given.
struct MeasuringRun {
    const Services& services;
    Engine& engine;
    std::shared_ptr<const Source> source;
    MeasurementKey key;
    /// That of the run before, which may hold a part that need not be computed again.
    std::shared_ptr<const MeasurementOutcome> earlier;
    const Progress& progress;

    Specimen specimen() const { return Specimen::of(engine, *source, key.selection); }
};

/// One measurement of the document's region, in the frame that is shown. That it finds nothing is an outcome
/// like any other, and no failure.
class Measurement : public Derived<MeasurementKey, MeasurementOutcome> {
public:
    void choose(const Shape& position, const std::shared_ptr<const Source>& second = {});

    /// Null unless there is one, which may be stale.
    template <class Answer>
    const Answer* answer() const {
        return value() ? std::any_cast<Answer>(&value()->answer) : nullptr;
    }

    void update() override;
    /// The other document may be closed meanwhile, and its data must then be freed.
    void rest() override;
    /// A measurement that was made with its defaults belongs in the project too.
    void addTo(Markings& markings) const override;

protected:
    struct Method {
        /// Sets its own request in `to`: that of `from`, or else the default.
        void (*take)(const Measurements& from, Measurements& to);
        std::any (*run)(const MeasuringRun& run);
        /// Whether the window, the padding and the tiles of the spectrum apply.
        bool followsPreparation = false;
    };

    Measurement(Document& document, const QString& activity, Method method)
        : Derived(document, activity), method_(method) {}

    /// For `take`.
    template <auto Member>
    static void takeRequest(const Measurements& from, Measurements& to) {
        to.*Member = from.*Member;
        if (!(to.*Member))
            (to.*Member).emplace();
    }

private:
    Method method_;
    Shape position_;
    std::shared_ptr<const Source> second_;
};

} // namespace fftscope
