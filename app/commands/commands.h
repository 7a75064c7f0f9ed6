#pragma once

#include "app/command.h"

namespace fftscope {

Command windowCommand();
Command enginesCommand();
Command infoCommand();
Command fftCommand();
Command spectrumCommand();
Command compareCommand();
Command reproCommand();
Command benchCommand();

/// In the order of the help.
inline std::vector<Command> subcommands() {
    return {
        enginesCommand(),  //
        infoCommand(),     //
        fftCommand(),      //
        spectrumCommand(), //
        compareCommand(),  //
        reproCommand(),    //
        benchCommand(),    //
    };
}

} // namespace fftscope
