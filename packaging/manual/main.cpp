// fftscope-manual man|bash|zsh: prints that file. It runs during the build, and is not installed.

#include "app/commands/commands.h"
#include "packaging/manual/manual.h"

#include <iostream>

int main(int argc, char** argv) try {
    using namespace fftscope;
    const std::map<std::string, decltype(&manPage)> writers{
        {"man", manPage}, {"bash", bashCompletion}, {"zsh", zshCompletion}};
    Command window = windowCommand();
    window.options.push_back({"--version", "", "Print the version"});
    window.options.push_back({"-h,--help", "", "List the commands, or after a command its options"});
    return std::cout << writers.at(argc == 2 ? argv[1] : "")(window, subcommands()) << std::flush ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "fftscope-manual man|bash|zsh: " << error.what() << '\n';
    return 1;
}
