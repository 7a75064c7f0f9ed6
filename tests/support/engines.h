#pragma once

#include "app/wiring.h"

#include <QTest>

/// Skips, with the reason, or fails where FFTSCOPE_REQUIRE_GPU=1 says that a GPU must be there.
#define SKIP_WITHOUT_GPU(reason)                                                                             \
    do {                                                                                                     \
        if (qEnvironmentVariable("FFTSCOPE_REQUIRE_GPU") == "1")                                             \
            QFAIL(reason);                                                                                   \
        QSKIP(reason);                                                                                       \
    } while (false)

#define REQUIRE_ENGINE(id)                                                                                   \
    if (const auto needed = fftscope::services().engines.status(id); !needed.available)                      \
    SKIP_WITHOUT_GPU((needed.info.name + " cannot run: " + needed.reason).c_str())
