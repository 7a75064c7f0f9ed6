#pragma once

#include "core/explain/diagnosis.h"

// A diagnosis for people and for scripts.

namespace fftscope {

/// What was compared.
struct ReportSubject {
    /// The names of the two files.
    std::string first;
    std::string second;
    /// Two outputs, and not an input and its output.
    bool isDiff = false;
};

/// One sentence: the verdict, and the ids of the first explanation.
std::string headlineOf(const Diagnosis& diagnosis);
/// "R2C of 512×300 along axes 0 and 1, float32, norm backward"
std::string describeMeaning(const Diagnosis& diagnosis);

std::string textReport(const Diagnosis& diagnosis, const ReportSubject& subject);
/// For a bug tracker.
std::string markdownReport(const Diagnosis& diagnosis, const ReportSubject& subject);
/// One object, as docs/mismatches.md describes it.
std::string jsonReport(const Diagnosis& diagnosis);

} // namespace fftscope
