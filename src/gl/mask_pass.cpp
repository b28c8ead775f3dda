#include "gl/mask_pass.h"

namespace gloam {
namespace {

constexpr const char* kSweepSource =
#include "sweep.inc"
    ;

/// The fewest work groups that a driver may limit one dispatch to.
constexpr size_t kMostGroups = 65535;

/// The most steps of loops that an invocation takes for one step of the fan.
double loop_steps_for(const Fan& fan) {
    constexpr double kForPoints = kSourcePoints + 2, kForView = 6;
    return kForPoints + (fan.rays / double{GLOAM_SWEEP_INVOCATIONS} + 1) * (kForPoints + kForView * fan.view_count);
}

}  // namespace

GlMaskPass::GlMaskPass(const Gl& gl, double most_steps)
    : gl_(gl),
      most_steps_(most_steps),
      program_(gl, kSweepSource),
      fans_(gl, GL_RGBA32UI, sizeof(Fan)),
      views_(gl, GL_RGBA32UI, sizeof(MaskView)),
      fields_(gl, GL_R32UI, sizeof(uint32_t)),
      state_(gl, GL_R32F),
      cells_(gl, GL_R16),
      uploader_(gl) {}

void GlMaskPass::upload(const Planner::Frame& frame) {
    const Masks& masks = frame.planner().masks();
    const std::span<const MaskFields::Field> fields = masks.fields().all();
    fields_.resize(fields.size());
    for (size_t i = 0; i < fields.size(); ++i) {
        fields_.set(i,
                    std::span(fields[i].words).first(masks.fields().is_wanted(fields[i]) ? fields[i].words.size() : 0));
    }
    fields_.place_slots();
    const std::span<MaskView> views = frame.memory().copy(masks.views());
    for (MaskView& view : views) view.field = uint(fields_.slots()[view.field].first);
    views_.set_whole(views);

    const std::span<const LightPlan> lights = frame.lights();
    const std::span<Fan> fans = frame.memory().allocate<Fan>(lights.size() + masks.fans().size());
    size_t states = 0, cells = 0, next = lights.size();
    for (FanPlan& plan : masks.fans()) {
        plan.fan.first_state = uint(std::exchange(states, states + size_t{plan.fan.rays} * kStateRows));
        plan.fan.first_cell = uint(std::exchange(cells, cells + plan.cell_count()));
        fans[next++] = plan.fan;
    }
    for (size_t i = 0; i < lights.size(); ++i) fans[i] = lights[i].fan ? lights[i].fan->fan : Fan{};
    fans_.set_whole(fans);
    state_.reserve(states * sizeof(float));
    cells_.reserve(cells * sizeof(uint16_t));
    uploader_.upload(std::array{&fans_, &views_, &fields_}, frame.planner().workers(), frame.memory());
}

void GlMaskPass::sweep(const Planner::Frame& frame) {
    upload(frame);
    views_.buffer().bind_image(GLOAM_MASK_VIEWS_UNIT, GL_READ_ONLY);
    fields_.buffer().bind_image(GLOAM_MASK_FIELDS_UNIT, GL_READ_ONLY);
    state_.bind_image(GLOAM_RAY_STATE_UNIT, GL_READ_WRITE);
    cells_.bind_image(GLOAM_CELLS_UNIT, GL_WRITE_ONLY);
    const BoundSampler records(gl_, GLOAM_FANS_SAMPLER, fans_.buffer());
    gl_.UseProgram(program_);

    const std::span<const FanPlan> fans = frame.planner().masks().fans();
    int steps = 0;
    double cost = 0;
    for (const FanPlan& plan : fans) {
        steps = std::max(steps, int(plan.fan.approach_steps + plan.fan.rows));
        cost = std::max(cost, loop_steps_for(plan.fan));
    }
    const int stride = std::max(int(most_steps_ / cost), 1);
    for (int step = 0; step < steps; step += stride) {
        gl_.ProgramUniform1i(program_, GLOAM_FIRST_STEP_LOCATION, step);
        gl_.ProgramUniform1i(program_, GLOAM_END_STEP_LOCATION, step + stride);
        for (size_t first = 0; first < fans.size(); first += kMostGroups) {
            gl_.ProgramUniform1i(program_, GLOAM_FIRST_FAN_LOCATION, GLint(frame.lights().size() + first));
            gl_.DispatchCompute(GLuint(std::min(fans.size() - first, kMostGroups)), 1, 1);
        }
        gl_.MemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
    }
}

void GlMaskPass::add_usage(gloam_gl_usage& usage, bool has_swept) const {
    usage.cpu_bytes += uploader_.memory();
    usage.gpu_bytes += state_.capacity() + cells_.capacity();
    if (has_swept) usage.uploaded_bytes += uploader_.latest_bytes();
    for (const MirroredBuffer* buffer : {&fans_, &views_, &fields_}) {
        usage.cpu_bytes += buffer->bytes();
        usage.gpu_bytes += buffer->buffer().capacity();
    }
}

}  // namespace gloam
