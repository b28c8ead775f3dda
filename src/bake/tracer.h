// Ray queries against a model. All of Embree is behind this.
#pragma once

#include <embree3/rtcore.h>

#include "bake/model.h"

namespace gloam::bake {

/// Rays that are traced together. The closer and the more nearly parallel they are, the less each costs.
struct Packet : private RTCRay16 {
    static constexpr size_t kWidth = 16;
    using Lanes = std::array<float, kWidth>;

    Packet() : RTCRay16() {
        for (unsigned lane = 0; lane < kWidth; ++lane) id[lane] = lane, mask[lane] = ~0U;
    }

    /// `reach` is in lengths of `way`. A ray whose reach is negative counts as blocked, and costs nothing.
    void set(size_t lane, Float3 from, Float3 way, float reach) {
        org_x[lane] = from.x, org_y[lane] = from.y, org_z[lane] = from.z;
        dir_x[lane] = way.x, dir_y[lane] = way.y, dir_z[lane] = way.z;
        tfar[lane] = reach;
    }

    size_t count = 0;

    friend class Tracer;
};

struct Hit {
    uint32_t triangle = kNone;
    Barycentric at;
    float distance = kInfinity;  ///< In lengths of the ray's `way`.
    bool from_behind = false;
};

class Tracer {
public:
    /// The model must outlive it, and the textures of its cut-outs must be decoded.
    Tracer(const Model& model, uint32_t threads);

    /// Whether a packet's rays are so close that they nearly all meet the same boxes. It affects only speed.
    enum class Spread { tight, loose };
    /// The share of light that gets along each ray. The rays are used up.
    Packet::Lanes transmit(Packet& packet, Spread spread) const;

    /// The nearest surface beyond `skip` and within `reach`. Holes in cut-outs do not count.
    Hit nearest(Float3 from, Float3 way, float reach = kInfinity, float skip = 0) const;

private:
    struct Query;

    void attach(unsigned part);
    static void dim_rays(const RTCFilterFunctionNArguments* arguments);
    static void skip_holes(const RTCFilterFunctionNArguments* arguments);

    const Model& model_;
    std::array<std::vector<uint32_t>, 2> parts_;  ///< The triangles of each Embree geometry: opaque, and not.
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_;
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_;
};

}  // namespace gloam::bake
