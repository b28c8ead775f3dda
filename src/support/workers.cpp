#include "support/workers.h"

#include <exception>

namespace gloam {

Workers::Workers(const gloam_renderer_def& def)
    : parallel_for_(def.parallel_for),
      host_context_(def.host_context),
      scratch_(def.threads ? def.threads : std::max(1U, std::thread::hardware_concurrency())) {
    if (!parallel_for_) pool_.emplace(uint32_t(size() - 1));
    for (Scratch& scratch : scratch_) scratch.arena.reset(size_t{256} << 10);
}

void Workers::for_each(size_t count, FunctionRef<size_t, Arena&> body) {
    std::atomic<size_t> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    auto work = [&](uint32_t worker) {
        Arena& arena = scratch_[worker].arena;
        try {
            for (size_t index = next++; index < count && !failed; index = next++) {
                const Arena::Scope scope(arena);
                body(index, arena);
            }
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    gloam_task* const task = [](void* context, uint32_t worker) { (*static_cast<decltype(work)*>(context))(worker); };

    const auto busy = uint32_t(std::min(count, size()));
    if (busy <= 1) {
        work(0);
    } else if (parallel_for_) {
        parallel_for_(host_context_, task, &work, busy);
    } else {
        pool_->run(task, &work, busy);
    }
    if (failure) std::rethrow_exception(failure);

    // Next time the hungriest index may fall to any worker.
    size_t wanted = 0;
    for (const Scratch& scratch : scratch_) wanted = std::max(wanted, scratch.arena.wanted());
    for (Scratch& scratch : scratch_) scratch.arena.reset(wanted);
}

void Workers::for_each_band(int rows, FunctionRef<int, int> body) {
    constexpr int kRowsInBand = 16;
    for_each(size_t((rows + kRowsInBand - 1) / kRowsInBand),
             [&](size_t band, Arena&) { body(int(band) * kRowsInBand, std::min(int(band + 1) * kRowsInBand, rows)); });
}

}  // namespace gloam
