#pragma once

#include "core/file_access.h"

namespace fftscope::io {

/// The index of the member that `wanted` names: its whole name, with or without the first slash, or a part of
/// its path that only one member has. With no name, the only clear candidate among `likely`, or among all if
/// that is empty. Throws AmbiguousContainer if there are several.
std::size_t chooseMember(const std::vector<Member>& members, const std::string& wanted,
                         std::vector<std::size_t> likely = {});

} // namespace fftscope::io
