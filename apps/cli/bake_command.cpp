#include "bake_command.h"

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <memory>

#include "failure.h"

namespace gloam::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// A bar on a terminal. A log gets a line now and then instead, and none at all from a short bake.
class Progress {
public:
    Progress() = default;
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() {
        if (is_terminal_) std::fputs("\r\033[K", stderr);
    }

    static void report(void* progress, const char* stage, double done) {
        static_cast<Progress*>(progress)->show(stage, done);
    }

private:
    void show(const char* stage, double done) {
        using namespace std::chrono_literals;
        if (Clock::now() - shown_ < (is_terminal_ ? 50ms : 3000ms) && (!is_terminal_ || stage == stage_)) return;
        shown_ = Clock::now();
        stage_ = stage;
        constexpr int kWidth = 40;
        const std::string bar(size_t(done * kWidth), '#');
        if (is_terminal_)
            std::fprintf(stderr, "\r[%-*s] %3.0f%% %s\033[K", kWidth, bar.c_str(), 100 * done, stage);
        else
            std::fprintf(stderr, "gloam: %.0f%% %s\n", 100 * done, stage);
    }

    bool is_terminal_ = isatty(STDERR_FILENO) != 0;
    Clock::time_point shown_ = Clock::now();
    const char* stage_ = nullptr;
};

volatile std::sig_atomic_t held_signal = 0;

/// Holds back Ctrl-C while files are open, so that it leaves no temporary file, and no new map beside an old model.
class Uninterrupted {
public:
    Uninterrupted() : interrupt_(std::signal(SIGINT, hold)), terminate_(std::signal(SIGTERM, hold)) {}
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
    ~Uninterrupted() {
        std::signal(SIGINT, interrupt_);
        std::signal(SIGTERM, terminate_);
        if (held_signal != 0) std::raise(held_signal);
    }

private:
    static void hold(int signal) { held_signal = signal; }

    void (*interrupt_)(int);
    void (*terminate_)(int);
};

}  // namespace

void bake(const BakeOptions& options) {
    const Clock::time_point start = Clock::now();
    const std::unique_ptr<gloam_baker, void (*)(gloam_baker*)> baker(gloam_baker_create(), gloam_baker_destroy);
    if (!baker) throw std::bad_alloc();
    size_t warnings = 0;
    const auto check = [&](gloam_status status) {
        for (; const char* warning = gloam_baker_warning(baker.get(), warnings); ++warnings)
            std::fprintf(stderr, "gloam: warning: %s\n", warning);
        if (status != GLOAM_OK) throw std::runtime_error(gloam_baker_error(baker.get()));
    };
    const auto write_with = [&](auto call) {
        const Uninterrupted guard;
        const gloam_status status =
            call(baker.get(), options.output.c_str(), options.preview.empty() ? nullptr : options.preview.c_str());
        if (status == GLOAM_BAD_ARGUMENT) throw UsageError(gloam_baker_error(baker.get()));
        check(status);
    };

    check(gloam_baker_load(baker.get(), options.model.c_str()));
    write_with(gloam_baker_check_paths);
    {
        Progress progress;
        gloam_bake_options settings = options.bake;
        settings.progress = Progress::report;
        settings.progress_context = &progress;
        if (gloam_bake(baker.get(), &settings) != GLOAM_OK)
            throw std::runtime_error(options.model + ": " + gloam_baker_error(baker.get()));
    }
    write_with(gloam_baker_save);

    gloam_bake_result result = gloam_bake_result_defaults();
    check(gloam_baker_result(baker.get(), &result));
    std::printf("triangles=%zu\nlayout=%s\ncharts=%u\ncoverage=%.3f\nseconds=%.2f\n", result.triangle_count,
                result.unwrapped ? "unwrapped" : "TEXCOORD_1", result.chart_count, result.coverage,
                std::chrono::duration<double>(Clock::now() - start).count());
}

}  // namespace gloam::cli
