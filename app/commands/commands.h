#pragma once

#include "app/command.h"

namespace fftscope {

Command windowCommand();
Command enginesCommand();
Command infoCommand();
Command fftCommand();
Command spectrumCommand();
Command compareCommand();
Command explainCommand();
Command diffCommand();
Command reproCommand();
Command peaksCommand();
Command profileCommand();
Command filterCommand();
Command lessonsCommand();
Command benchCommand();

/// In the order of the help.
inline std::vector<Command> subcommands() {
    return {
        enginesCommand(),  //
        infoCommand(),     //
        fftCommand(),      //
        spectrumCommand(), //
        compareCommand(),  //
        explainCommand(),  //
        diffCommand(),     //
        reproCommand(),    //
        peaksCommand(),    //
        profileCommand(),  //
        filterCommand(),   //
        lessonsCommand(),  //
        benchCommand(),    //
    };
}

} // namespace fftscope
