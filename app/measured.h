#pragma once

#include "analysis/measure/specimen.h"
#include "app/report.h"
#include "app/work.h"

namespace fftscope {

/// One file, or one frame of it, to be measured.
class Measured {
public:
    Measured(const Arguments& arguments, const std::string& path, Use use);

    const Dataset& dataset() const { return source->dataset(); }
    /// Chosen on first use.
    Engine& engine();
    Specimen specimen() { return Specimen::of(engine(), *source, selection); }
    /// The same frame of another file, on this one's engine.
    Specimen specimenOf(const Measured& other);
    Analysis analysis(Wanted wanted = Wanted::Complex) const;
    /// Calls `method`, and again on the CPU if it fails on a GPU that "auto" chose.
    Report reportBy(const std::function<Report(Measured&)>& method);

    std::string path;
    std::shared_ptr<const Source> source;
    /// Its axes are those that are measured.
    Settings settings;
    Selection selection;
    /// The project's.
    Measurements saved;

private:
    EngineRegistry::Choice choice_{};
    bool hasNotedStack_ = false;
};

/// The values of a repeated --spot FY,FX in cycles per sample, or else `otherwise`.
std::vector<Vector2> spotsFrom(const Arguments& arguments, const Specimen& image,
                               std::vector<Vector2> otherwise);

} // namespace fftscope
