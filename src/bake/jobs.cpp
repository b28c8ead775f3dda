#include "bake/jobs.h"

#include <cmath>
#include <thread>
#include <utility>

#include "support/workers.h"

namespace gloam::bake {

Jobs::Jobs(const gloam_bake_options& options)
    : progress_(options.progress), progress_context_(options.progress_context) {
    gloam_renderer_def def = gloam_renderer_defaults();
    def.threads = options.threads;
    workers_ = std::make_unique<Workers>(def);
}

Jobs::~Jobs() = default;

uint32_t Jobs::threads() const { return uint32_t(workers_->size()); }

void Jobs::begin_stage(const char* name, double ends_at) {
    stage_ = name;
    stage_start_ = std::exchange(stage_end_, ends_at);
    report(stage_start_);
}

void Jobs::run(size_t count, const std::function<void(size_t)>& task) const {
    auto body = [&](size_t index, Arena&) { task(index); };
    workers_->for_each(count, body);
}

void Jobs::run_stage(size_t count, const std::function<void(size_t)>& task) const {
    const std::thread::id caller = std::this_thread::get_id();
    run(count, [&](size_t index) {
        if (std::this_thread::get_id() == caller)
            report(std::lerp(stage_start_, stage_end_, double(index) / double(count)));
        task(index);
    });
}

void Jobs::report(double done) const {
    if (progress_) progress_(progress_context_, stage_, done);
}

}  // namespace gloam::bake
