// Takes some of the steps of every fan. A work group is a fan, since its rays pass light to each other.

layout(local_size_x = GLOAM_SWEEP_INVOCATIONS) in;
layout(location = GLOAM_FIRST_FAN_LOCATION) uniform int first_fan;
layout(location = GLOAM_FIRST_STEP_LOCATION) uniform int first_step;
layout(location = GLOAM_END_STEP_LOCATION) uniform int end_step;

void main() {
    Fan fan = fan_at(uint(first_fan) + gl_WorkGroupID.x);
    Sweep sweep = Sweep(int(fan.first_state), int(fan.first_cell), int(fan.rays), int(fan.period));
    int own_ray = int(gl_LocalInvocationIndex);
    if (first_step == 0) {
        for (int ray = own_ray; ray < sweep.rays; ray += GLOAM_SWEEP_INVOCATIONS) begin_rays(fan, sweep, ray, Real(ray));
    }
    for (int index = first_step; index < min(end_step, step_count(fan)); ++index) {
        memoryBarrierImage();
        barrier();
        Step step = step_of(fan, index);
        for (int ray = own_ray; ray < sweep.rays; ray += GLOAM_SWEEP_INVOCATIONS) {
            if (!has_ended(sweep, step, ray)) advance_rays(fan, sweep, step, ray);
        }
    }
}
