#include "io/parallel.h"

namespace fftscope::io {

void forEachPart(Index count, bool parallel, const Progress& progress,
                 const std::function<void(Index)>& work) {
    std::exception_ptr failure;
    std::atomic<bool> failed{false};
    std::atomic<Index> done{0};
#pragma omp parallel for schedule(dynamic) if (parallel && count > 1)
    for (Index part = 0; part < count; ++part) {
        if (failed)
            continue;
        try {
            progress.throwIfCancelled();
            work(part);
            progress.report(static_cast<double>(++done) / static_cast<double>(count));
        } catch (...) {
            if (!failed.exchange(true))
                failure = std::current_exception();
        }
    }
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace fftscope::io
