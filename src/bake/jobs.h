// Parallel loops that report their progress. No result may depend on which thread ran what.
#pragma once

#include <gloam/gloam_bake.h>

#include <functional>
#include <memory>

namespace gloam {
class Workers;
}

namespace gloam::bake {

class Jobs {
public:
    explicit Jobs(const gloam_bake_options& options);
    ~Jobs();

    uint32_t threads() const;

    /// Announces a stage that takes progress from where the previous one ended to `ends_at`.
    void begin_stage(const char* name, double ends_at);

    /// Calls task(i) for each i below `count`. If any throws, so does this.
    void run(size_t count, const std::function<void(size_t)>& task) const;
    /// The same, for the loop that is the bulk of the current stage: progress follows it.
    void run_stage(size_t count, const std::function<void(size_t)>& task) const;

private:
    void report(double done) const;

    std::unique_ptr<Workers> workers_;
    gloam_bake_progress* progress_;
    void* progress_context_;
    const char* stage_ = "";
    double stage_start_ = 0, stage_end_ = 0;
};

}  // namespace gloam::bake
