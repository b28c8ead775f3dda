#include "bake/tracer.h"

#include <string>

#include "scene/error.h"

namespace gloam::bake {
namespace {

constexpr unsigned kOpaque = 0, kCutOut = 1;

/// Light through several layers is summed as whole 1024ths of a halving, since a sum of integers, unlike a product of
/// floats, does not depend on the order in which Embree finds them.
constexpr float kStepsPerHalving = 1024;
constexpr uint32_t kDark = 9 * 1024;

void check(RTCDevice device) {
    const RTCError error = rtcGetDeviceError(device);
    if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (error != RTC_ERROR_NONE) fail(GLOAM_UNSUPPORTED, "Embree failed with error ", int(error));
}

}  // namespace

/// Embree hands the context back to the filters.
struct Tracer::Query : RTCIntersectContext {
    explicit Query(const Tracer& owner) : tracer(owner) { rtcInitIntersectContext(this); }

    /// Calls accepts(lane, material, uv) for each candidate hit, and drops those for which it returns false.
    template <class Accepts>
    void filter(const RTCFilterFunctionNArguments& arguments, Accepts&& accepts) const {
        const Model& model = tracer.model_;
        for (unsigned i = 0, n = arguments.N; i < n; ++i) {
            if (arguments.valid[i] == 0) continue;
            const uint32_t triangle = tracer.parts_[kCutOut][RTCHitN_primID(arguments.hit, n, i)];
            const Barycentric at{RTCHitN_u(arguments.hit, n, i), RTCHitN_v(arguments.hit, n, i)};
            if (!accepts(RTCRayN_id(arguments.ray, n, i), model.material(triangle),
                         model.blend(model.uvs, triangle, at)))
                arguments.valid[i] = 0;
        }
    }

    const Tracer& tracer;
    std::array<uint32_t, Packet::kWidth> dimming{};
};

Tracer::Tracer(const Model& model, uint32_t threads)
    : model_(model),
      device_(rtcNewDevice(("threads=" + std::to_string(threads)).c_str()), rtcReleaseDevice),
      scene_(device_ ? rtcNewScene(device_.get()) : nullptr, rtcReleaseScene) {
    check(device_.get());
    for (uint32_t i = 0; i < model.triangles.size(); ++i)
        parts_[model.material(i).opaque() ? kOpaque : kCutOut].push_back(i);
    attach(kOpaque);
    attach(kCutOut);
    // Robust means watertight: no ray slips between triangles, whatever shape the tree has.
    rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
    rtcCommitScene(scene_.get());
    check(device_.get());
}

void Tracer::attach(unsigned part) {
    const std::vector<uint32_t>& triangles = parts_[part];
    if (triangles.empty()) return;
    const std::unique_ptr<RTCGeometryTy, void (*)(RTCGeometry)> geometry(
        rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
    auto* positions = static_cast<Float3*>(rtcSetNewGeometryBuffer(
        geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Float3), model_.positions.size()));
    auto* indices = static_cast<Triangle*>(rtcSetNewGeometryBuffer(
        geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, sizeof(Triangle), triangles.size()));
    check(device_.get());
    std::ranges::copy(model_.positions, positions);
    for (const uint32_t triangle : triangles) *indices++ = model_.triangles[triangle];
    if (part == kCutOut) {
        rtcSetGeometryOccludedFilterFunction(geometry.get(), dim_rays);
        rtcSetGeometryIntersectFilterFunction(geometry.get(), skip_holes);
    }
    rtcCommitGeometry(geometry.get());
    rtcAttachGeometryByID(scene_.get(), geometry.get(), part);
}

void Tracer::dim_rays(const RTCFilterFunctionNArguments* arguments) {
    auto& query = *static_cast<Query*>(arguments->context);
    query.filter(*arguments, [&](unsigned ray, const Material& material, Float2 uv) {
        const float opacity = material.opacity(uv);
        if (opacity > 0.998F) return true;
        if (opacity > 0) query.dimming[ray] += uint32_t(-kStepsPerHalving * std::log2(1 - opacity));
        return query.dimming[ray] >= kDark;
    });
}

void Tracer::skip_holes(const RTCFilterFunctionNArguments* arguments) {
    const auto& query = *static_cast<const Query*>(arguments->context);
    query.filter(*arguments, [&](unsigned, const Material& material, Float2 uv) { return material.cover(uv) > 0; });
}

Packet::Lanes Tracer::transmit(Packet& packet, Spread spread) const {
    Query query(*this);
    if (spread == Spread::tight) query.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    alignas(64) std::array<int, Packet::kWidth> valid;
    for (unsigned i = 0; i < Packet::kWidth; ++i) valid[i] = -int((i < unsigned(packet.count)) & (packet.tfar[i] >= 0));
    rtcOccluded16(valid.data(), scene_.get(), &query, &packet);
    Packet::Lanes light;
    for (size_t i = 0; i < Packet::kWidth; ++i) light[i] = packet.tfar[i] >= 0 ? 1 : 0;
    if (!parts_[kCutOut].empty())
        for (size_t i = 0; i < packet.count; ++i)
            if (query.dimming[i] > 0) light[i] *= std::exp2(-float(query.dimming[i]) / kStepsPerHalving);
    return light;
}

Hit Tracer::nearest(Float3 from, Float3 way, float reach, float skip) const {
    Query query(*this);
    RTCRayHit ray{{from.x, from.y, from.z, skip, way.x, way.y, way.z, 0, reach, ~0U, 0, 0}, {}};
    ray.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(scene_.get(), &query, &ray);
    if (ray.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
    const uint32_t triangle = parts_[ray.hit.geomID][ray.hit.primID];
    return {triangle, {ray.hit.u, ray.hit.v}, ray.ray.tfar, dot(model_.facets[triangle], way) > 0};
}

}  // namespace gloam::bake
