#include "bake/files/glb_writer.h"

#include <set>

#include "bake/files/binary.h"
#include "bake/files/images.h"

namespace gloam::bake {
namespace {

constexpr std::string_view kVariants = "KHR_materials_variants";
/// Of the image, texture and sampler that we add. Baking a baked model again reuses them.
constexpr std::string_view kSkyName = "gloam sky";

std::vector<std::string> texts_of(const Json& list) {
    std::vector<std::string> texts;
    for (const Json item : list.items()) texts.push_back(item.compact());
    return texts;
}

/// Calls visit(reference) for each accessor of a primitive.
template <class Visit>
void for_each_accessor(const Json& primitive, Visit&& visit) {
    if (primitive["indices"]) visit(primitive["indices"]);
    for (const Json attribute : primitive["attributes"].members()) visit(attribute);
    for (const Json target : primitive["targets"].items())
        for (const Json attribute : target.members()) visit(attribute);
}

/// Calls visit(reference) for a primitive's material, and for those of its variants.
template <class Visit>
void for_each_material(const Json& primitive, Visit&& visit) {
    if (primitive["material"]) visit(primitive["material"]);
    for (const Json mapping : primitive["extensions"][kVariants]["mappings"].items()) visit(mapping["material"]);
}

/// Part of a material, with each texture that reads UV set 1 reading `new_set`. Textures of extensions count too.
std::string with_set_moved(const Json& json, int64_t new_set) {
    if (json.key() == "texCoord" && json.is(Json::Kind::kNumber) && json.number() == 1) return io::joined(new_set);
    if (!json.is(Json::Kind::kObject) || json.key() == "extras" || json.key() == "occlusionTexture")
        return json.compact();
    JsonObject object;
    for (const Json member : json.members()) object.set(member.key(), with_set_moved(member, new_set));
    return object.text();
}

/// What the primitives that are not rewritten still need, and so what may be overwritten.
struct Usage {
    Usage(const ModelFile& file) : kept_meshes(file.gltf->meshes.size()), kept_materials(file.gltf->materials.size()) {
        const Gltf& gltf = *file.gltf;
        std::vector<const Drawing*> drawing_of_mesh(gltf.meshes.size());
        std::vector<bool> drawn_nodes(gltf.nodes.size());
        for (const Drawing& drawing : file.drawings)
            drawing_of_mesh[drawing.mesh] = &drawing, drawn_nodes[drawing.node] = true;
        std::set<uint32_t> accessors, kept_accessors;
        const auto keep = [&](const Json& reference) {
            if (reference) kept_accessors.insert(gltf.accessors.index(reference));
        };
        for (size_t i = 0; i < gltf.nodes.size(); ++i) {
            const Json& node = gltf.nodes[i];
            if (node["mesh"] && !drawn_nodes[i]) kept_meshes[gltf.meshes.index(node["mesh"])] = true;
            if (drawn_nodes[i]) continue;
            keeps_instancing |= bool(node["extensions"][kInstancing]);
            for (const Json attribute : node["extensions"][kInstancing]["attributes"].members()) keep(attribute);
        }
        for (size_t mesh = 0; mesh < gltf.meshes.size(); ++mesh) {
            size_t number = 0;
            for (const Json primitive : gltf.meshes[mesh]["primitives"].items()) {
                if (drawing_of_mesh[mesh] && !kept_meshes[mesh] &&
                    drawing_of_mesh[mesh]->model_meshes[number++] != kNone) {
                    for_each_accessor(
                        primitive, [&](const Json& reference) { accessors.insert(gltf.accessors.index(reference)); });
                    continue;
                }
                for_each_accessor(primitive, keep);
                for_each_material(
                    primitive, [&](const Json& reference) { kept_materials[gltf.materials.index(reference)] = true; });
            }
        }
        for (const Json& skin : gltf.skins) keep(skin["inverseBindMatrices"]);
        for (const Json animation : gltf.root()["animations"].items())
            for (const Json sampler : animation["samplers"].items()) keep(sampler["input"]), keep(sampler["output"]);
        std::ranges::set_difference(accessors, kept_accessors, std::back_inserter(spent_accessors));
        find_spent_views(gltf);
    }

    void find_spent_views(const Gltf& gltf) {
        std::set<uint32_t> views, kept_views;
        const auto note = [&](const Json& holder, bool spent) {
            if (holder["bufferView"]) (spent ? views : kept_views).insert(gltf.views.index(holder["bufferView"]));
        };
        for (uint32_t i = 0; i < gltf.accessors.size(); ++i) {
            const Json& accessor = gltf.accessors[i];
            for (const Json& holder : {accessor, accessor["sparse"]["indices"], accessor["sparse"]["values"]})
                note(holder, std::ranges::binary_search(spent_accessors, i));
        }
        for (const Json& image : gltf.images) note(image, image["name"].spelling() == kSkyName);
        std::ranges::set_difference(views, kept_views, std::back_inserter(spent_views));
    }

    std::vector<bool> kept_meshes, kept_materials;
    std::vector<uint32_t> spent_accessors, spent_views;
    bool keeps_instancing = false;
};

class GlbWriter {
public:
    GlbWriter(const ModelFile& file, const Baked& baked)
        : file_(file),
          gltf_(*file.gltf),
          baked_(baked),
          usage_(file),
          binary_(gltf_, usage_.spent_accessors, usage_.spent_views),
          root_(gltf_.root()),
          materials_(texts_of(gltf_.root()["materials"])),
          meshes_(texts_of(gltf_.root()["meshes"])),
          nodes_(texts_of(gltf_.root()["nodes"])) {}

    void write(io::OutputFile& output) && {
        add_images();
        for (auto first = file_.drawings.begin(); first != file_.drawings.end();) {
            const auto last = std::find_if(first, file_.drawings.end(),
                                           [&](const Drawing& other) { return other.node != first->node; });
            rewrite_node({first, last});
            first = last;
        }
        root_.set_array("materials", materials_).set_array("meshes", meshes_).set_array("nodes", nodes_);
        for (const std::string_view key : {"extensionsUsed", "extensionsRequired"}) {
            std::vector<std::string> names = texts_of(gltf_.root()[key]);
            if (!usage_.keeps_instancing) std::erase(names, io::json_string(kInstancing));
            root_.set_array(key, names);
        }

        const std::string buffer = std::move(binary_).finish(root_);
        std::string json = root_.text();
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const size_t total = 28 + json.size() + buffer.size();
        if (total > kNone)
            io::refuse(GLOAM_OVER_LIMIT, "cannot write " + output.path() + ": it would pass GLB's limit of 4 GiB");
        output.write(bytes_of(std::array{kGlbMagic, 2U, uint32_t(total), uint32_t(json.size()), kJsonChunk}));
        output.write(json);
        output.write(bytes_of(std::array{uint32_t(buffer.size()), kBinaryChunk}));
        output.write(buffer);
    }

private:
    /// Embeds the images that were files of their own, and adds the sky part.
    void add_images() {
        std::vector<std::string> images;
        for (uint32_t i = 0; i < gltf_.images.size(); ++i) {
            JsonObject image(gltf_.images[i]);
            const std::string_view bytes = gltf_.image_bytes(i), type = media_type(bytes);
            if (gltf_.images[i]["uri"] && !type.empty())
                image.erase("uri").set_string("mimeType", type).set("bufferView", binary_.add_view(std::string(bytes)));
            append(images, image);
        }
        std::string sky(baked_.map.pixels.size(), '\0');
        std::ranges::transform(baked_.map.pixels, sky.begin(), [](Rgba8 texel) { return char(texel[1]); });
        const size_t view = binary_.add_view(encode_png(sky, baked_.map.width, baked_.map.height));

        const auto add_own = [&](const List& list, std::vector<std::string> texts, JsonObject item) {
            const size_t index =
                std::ranges::find(list, kSkyName, [](const Json& old) { return old["name"].spelling(); }) -
                list.begin();
            texts.resize(std::max(texts.size(), index + 1));
            texts[index] = item.set_string("name", kSkyName).text();
            root_.set_array(list.name, texts);
            return index;
        };
        // No mipmaps: they would mix neighbouring charts.
        constexpr int kLinear = 9729, kClampToEdge = 33071;
        const size_t sampler = add_own(gltf_.samplers, texts_of(gltf_.root()["samplers"]),
                                       JsonObject()
                                           .set("magFilter", kLinear)
                                           .set("minFilter", kLinear)
                                           .set("wrapS", kClampToEdge)
                                           .set("wrapT", kClampToEdge));
        const size_t image =
            add_own(gltf_.images, images, JsonObject().set("bufferView", view).set_string("mimeType", "image/png"));
        sky_texture_ = add_own(gltf_.textures, texts_of(gltf_.root()["textures"]),
                               JsonObject().set("sampler", sampler).set("source", image));
    }

    /// The first new version of an item takes its place, unless something still needs it as it was.
    static size_t replace_or_append(std::vector<std::string>& list, std::vector<bool>& kept, uint32_t index,
                                    const JsonObject& item) {
        if (index == kNone || kept[index]) return append(list, item);
        kept[index] = true;
        list[index] = item.text();
        return index;
    }

    /// Each instance has lightmap UVs of its own, so each becomes a child node with its own mesh.
    void rewrite_node(std::span<const Drawing> drawings) {
        const Json& json = gltf_.nodes[drawings[0].node];
        JsonObject node(json);
        node.set("extensions", JsonObject(json["extensions"]).erase(kInstancing));
        if (drawings[0].instance == kNone) {
            node.set("mesh", rewrite_mesh(drawings[0]));
        } else {
            std::vector<std::string> children = texts_of(json["children"]);
            for (const Drawing& drawing : drawings) {
                const Trs trs = Trs::of_instance(gltf_, json, drawing.instance);
                JsonObject child;
                child.set("mesh", rewrite_mesh(drawing)).set_array("translation", trs.translation);
                child.set_array("rotation", trs.rotation).set_array("scale", trs.scale);
                for (const std::string_view key : {"skin", "weights"})
                    if (json[key]) child.set(key, json[key].compact());
                children.push_back(io::joined(append(nodes_, child)));
            }
            node.erase("mesh").erase("skin").erase("weights").set_array("children", children);
        }
        nodes_[drawings[0].node] = node.text();
    }

    size_t rewrite_mesh(const Drawing& drawing) {
        std::vector<std::string> primitives;
        for (const Json primitive : gltf_.meshes[drawing.mesh]["primitives"].items()) {
            const uint32_t number = drawing.model_meshes[primitives.size()];
            primitives.push_back(number == kNone ? primitive.compact() : rewrite_primitive(primitive, number));
        }
        return replace_or_append(meshes_, usage_.kept_meshes, drawing.mesh,
                                 JsonObject(gltf_.meshes[drawing.mesh]).set_array("primitives", primitives));
    }

    std::string rewrite_primitive(const Json& json, uint32_t number) {
        const BakedMesh& mesh = baked_.meshes[number];
        // Instances are mostly split alike, and then share all but their lightmap UVs.
        Split& split = latest_splits_[file_.elements[number].get()];
        if (!split.mesh || split.mesh->source_vertices != mesh.source_vertices || split.mesh->indices != mesh.indices)
            split = split_primitive(json, number);
        const size_t lightmap_uvs = binary_.add_attribute(bytes_of(mesh.lightmap_uvs), 2);
        split.attributes.set("TEXCOORD_1", lightmap_uvs);
        // glTF allows no gap in the numbering of sets.
        if (!json["attributes"]["TEXCOORD_0"]) split.attributes.set("TEXCOORD_0", lightmap_uvs);
        // Assimp rejects sets that are listed out of order.
        return split.primitive.set("attributes", split.attributes.sort()).text();
    }

    /// A primitive with its vertices split, still without lightmap UVs.
    struct Split {
        const BakedMesh* mesh = nullptr;
        JsonObject primitive, attributes;
    };

    Split split_primitive(const Json& json, uint32_t number) {
        const BakedMesh& mesh = baked_.meshes[number];
        std::vector<uint32_t> elements = mesh.source_vertices;
        for (uint32_t& vertex : elements) vertex = (*file_.elements[number])[vertex];
        const int64_t old_set = new_home_of_set_1(json);
        const auto gathered = [&](const Json& attributes, bool is_target) {
            JsonObject object;
            for (const Json attribute : attributes.members()) {
                const bool displaced = attribute.key() == "TEXCOORD_1";
                if (displaced && old_set == 1 && !is_target) continue;
                object.set(displaced ? uv_set_name(old_set) : attribute.key(),
                           binary_.add_attribute(gltf_.accessor(attribute), elements, attribute.key() == "POSITION"));
            }
            return object;
        };

        Split split{&mesh, JsonObject(json), gathered(json["attributes"], false)};
        std::vector<std::string> targets, mappings;
        for (const Json target : json["targets"].items()) append(targets, gathered(target, true));
        const Json variants = json["extensions"][kVariants];
        for (const Json mapping : variants["mappings"].items())
            append(mappings, JsonObject(mapping).set("material", occluded_material(mapping["material"], old_set)));
        JsonObject extensions(json["extensions"]);
        extensions.erase(kDraco).set(kVariants, JsonObject(variants).set_array("mappings", mappings));
        split.primitive.erase("mode")
            .set("indices", binary_.add_indices(mesh.indices, elements.size()))
            .set_array("targets", targets);
        split.primitive.set("material", occluded_material(json["material"], old_set)).set("extensions", extensions);
        return split;
    }

    /// The next free UV set, if a texture reads a set 1 that is being replaced; else 1.
    int64_t new_home_of_set_1(const Json& primitive) const {
        bool is_read = false;
        for_each_material(primitive, [&](const Json& reference) {
            is_read |= with_set_moved(gltf_.materials.item(reference), 1) !=
                       with_set_moved(gltf_.materials.item(reference), 2);
        });
        int64_t set = 1;
        while (is_read && baked_.atlas.unwrapped && primitive["attributes"][uv_set_name(set)]) ++set;
        return set;
    }

    /// The version of a material, or of the missing one, that has the sky part as its occlusion.
    size_t occluded_material(const Json& reference, int64_t old_set) {
        const uint32_t index = reference ? gltf_.materials.index(reference) : kNone;
        const auto [entry, is_new] = occluded_materials_.try_emplace({index, old_set});
        if (!is_new) return entry->second;
        JsonObject material;
        if (reference) {
            for (const Json member : gltf_.materials[index].members())
                material.set(member.key(), with_set_moved(member, old_set));
        } else {
            material.set_string("name", "default").set("pbrMetallicRoughness", JsonObject().set("metallicFactor", 0));
        }
        material.set("occlusionTexture", JsonObject().set("index", sky_texture_).set("texCoord", 1));
        return entry->second = replace_or_append(materials_, usage_.kept_materials, index, material);
    }

    const ModelFile& file_;
    const Gltf& gltf_;
    const Baked& baked_;
    Usage usage_;
    BinaryBuilder binary_;
    JsonObject root_;
    std::vector<std::string> materials_, meshes_, nodes_;
    size_t sky_texture_ = 0;
    std::map<const void*, Split> latest_splits_;  ///< By the list of elements that a primitive's instances share.
    std::map<std::pair<uint32_t, int64_t>, size_t> occluded_materials_;
};

}  // namespace

void write_glb(const ModelFile& file, const Baked& baked, io::OutputFile& output) {
    GlbWriter(file, baked).write(output);
}

}  // namespace gloam::bake
