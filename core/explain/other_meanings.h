#pragma once

#include "core/explain/problem.h"

namespace fftscope::diagnosis {

/// A sentence if the output is the right result of another request than the user's: the opposite direction,
/// or another length. Such an output has no fault to name, so it is only a note. Empty otherwise.
std::string otherMeaningOf(const Problem& problem);

} // namespace fftscope::diagnosis
