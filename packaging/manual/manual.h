#pragma once

#include "app/command.h"

// The man page and the completions are written from the descriptions that the program parses with.

namespace fftscope {

std::string manPage(const Command& window, const std::vector<Command>& commands);
std::string bashCompletion(const Command& window, const std::vector<Command>& commands);
std::string zshCompletion(const Command& window, const std::vector<Command>& commands);

inline bool isPositional(const Option& option) {
    return !option.names.starts_with('-');
}

} // namespace fftscope
