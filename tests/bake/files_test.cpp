// Model files in, GLB and PNG out: through the C API, and through the command.
#include <gmock/gmock.h>
#include <sys/wait.h>

#include "glb.h"

namespace gloam::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kFirst = "/meshes/0/primitives/0";

// The unit square on the ground, in the order of a strip that faces up; its UVs; then indices for a list and for a fan.
constexpr std::array<float, 20> kFloats{0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0, 0, 1, 1, 0, 1, 1};
constexpr std::array<uint8_t, 12> kIndices{0, 1, 2, 2, 1, 3, 0, 1, 3, 2, 0, 0};
constexpr std::string_view kData = R"(
  "asset": {"version": "2.0"},
  "buffers": [{"uri": "the%20data.bin", "byteLength": 92}],
  "bufferViews": [{"buffer": 0, "byteLength": 80}, {"buffer": 0, "byteOffset": 80, "byteLength": 12},
                  {"buffer": 0, "byteLength": 48, "byteStride": 24}],
  "accessors": [
    {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 0, 1]},
    {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
    {"bufferView": 1, "componentType": 5121, "count": 6, "type": "SCALAR"},
    {"bufferView": 1, "byteOffset": 6, "componentType": 5121, "count": 4, "type": "SCALAR"},
    {"bufferView": 1, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC3"},
    {"componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 1,
      "indices": {"bufferView": 1, "byteOffset": 2, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 36}}},
    {"bufferView": 2, "componentType": 5126, "count": 2, "type": "VEC3"}],)";
constexpr std::string_view kSquare = R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2})";
constexpr std::string_view kObj =
    "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nv 0 .5 0\nv 0 .5 1\nv 1 .5 1\nf 1 2 3 4\nf 5 6 7\n";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

class BakeFiles : public ::testing::Test {
protected:
    BakeFiles() {
        std::string data(reinterpret_cast<const char*>(kFloats.data()), sizeof kFloats);
        folder_.write("the data.bin", data.append(kIndices.begin(), kIndices.end()));
        // Clear on the left and solid on the right.
        folder_.write("leaf.png", png_of({0, 99, 0, 0, 0, 99, 0, 255}, 2, 1));
    }

    static std::string gltf(std::string_view rest) { return "{" + std::string(kData) + std::string(rest) + "}"; }
    static std::string one_square() {
        return gltf(R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [)" + std::string(kSquare) + "]}]");
    }

    /// Returns the error, or nothing.
    std::string try_bake(const std::string& model, const std::string& output = "out.glb") {
        baker_ = make_baker();
        gloam_bake_options options = quick_options(size_);
        options.sun = {0, 1, 0};
        options.samples = 16;
        const bool done = gloam_baker_load(baker_.get(), model.c_str()) == GLOAM_OK &&
                          gloam_bake(baker_.get(), &options) == GLOAM_OK &&
                          gloam_baker_save(baker_.get(), (folder_ / output).c_str(), nullptr) == GLOAM_OK;
        return done ? "" : gloam_baker_error(baker_.get());
    }

    Glb bake(const std::string& name, std::string_view content) {
        EXPECT_EQ(try_bake(folder_.write(name, content)), "");
        return Glb(folder_ / "out.glb");
    }

    Folder folder_;
    Baker baker_ = make_baker();
    uint32_t size_ = 64;
};

TEST_F(BakeFiles, ListsStripsAndFansFaceTheSameWayAndMarksPassThrough) {
    const Glb glb =
        bake("in.gltf", gltf(R"("nodes": [{"mesh": 0}], "materials": [{"name": "shared"}], "meshes": [{"primitives": [
        {"attributes": {"POSITION": 0}, "indices": 2, "material": 0}, {"attributes": {"POSITION": 0}, "mode": 5},
        {"attributes": {"POSITION": 0}, "indices": 3, "mode": 6}, {"attributes": {"POSITION": 0}, "indices": 3, "mode": 1, "material": 0}]}])"));
    for (const std::string primitive : {"/meshes/0/primitives/0", "/meshes/0/primitives/1", "/meshes/0/primitives/2"}) {
        EXPECT_EQ(glb.values(primitive + "/indices").size(), 6U);
        EXPECT_EQ(glb.text(primitive + "/mode"), "");
        EXPECT_EQ(glb.light(primitive, 0).sun + glb.light(primitive, 1).sun, 2) << primitive;
        EXPECT_TRUE(glb.shows_sky(primitive));
        EXPECT_NE(glb.text(primitive + "/attributes/TEXCOORD_0"), "") << "sets must have no gap";
    }
    EXPECT_EQ(glb.text("/meshes/0/primitives/3"), R"({"attributes":{"POSITION":0},"indices":3,"mode":1,"material":0})");
    EXPECT_THAT(glb.corners("/meshes/0/primitives/3", "/attributes/POSITION"),
                ElementsAre(0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0));
    EXPECT_EQ(glb.text("/materials/0"), R"({"name":"shared"})") << "the lines have no lightmap UVs to read it with";
}

TEST_F(BakeFiles, EachNodeOfAHierarchyGetsItsOwnLightEvenMirrored) {
    const Glb glb = bake("in.gltf", gltf(R"("scenes": [{"nodes": [4]}, {"nodes": [0, 1]}], "scene": 1, "nodes": [
        {"name": "floor", "mesh": 0},
        {"translation": [1, 1, 0], "scale": [-1, 1, 1], "children": [2, 3]},
        {"name": "roof", "mesh": 0},
        {"mesh": 0, "translation": [5, 0, 0], "rotation": [1, 0, 0, 0]},
        {"name": "elsewhere", "mesh": 0, "translation": [0, 9, 0]}], "meshes": [{"name": "tile", "primitives": [)" +
                                         std::string(kSquare) + "]}]"));
    const auto sun_at = [&](const std::string& node) {
        return glb.light(glb.follow(node + "/mesh", "meshes") + "/primitives/0", 0).sun;
    };
    EXPECT_EQ(sun_at("/nodes/0"), 0);
    EXPECT_EQ(sun_at("/nodes/2"), 1);
    EXPECT_EQ(sun_at("/nodes/3"), 0) << "it is upside down";
    EXPECT_EQ(glb.text("/nodes/2/name") + glb.text(glb.follow("/nodes/2/mesh", "meshes") + "/name"), R"("roof""tile")");
    EXPECT_EQ(glb.text(glb.follow("/nodes/4/mesh", "meshes") + "/primitives/0"),
              replaced(std::string(kSquare), " ", ""));
    EXPECT_EQ(glb.corners(glb.follow("/nodes/2/mesh", "meshes") + "/primitives/0", "/attributes/POSITION"),
              glb.corners(kFirst, "/attributes/POSITION"));
}

TEST_F(BakeFiles, GpuInstancesBecomeNodes) {
    const Glb glb = bake("in.gltf", replaced(one_square(), R"("nodes": [{"mesh": 0}])", R"(
        "extensionsUsed": ["EXT_mesh_gpu_instancing"], "extensionsRequired": ["EXT_mesh_gpu_instancing"],
        "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 6}}}}])"));
    EXPECT_EQ(glb.text("/nodes/0"), R"({"children":[1,2]})");
    EXPECT_EQ(glb.text("/nodes/2/translation"), "[1,0,0]");
    EXPECT_NE(glb.values(kFirst + "/attributes/TEXCOORD_1"),
              glb.values("/meshes/1/primitives/0/attributes/TEXCOORD_1"));
    EXPECT_EQ(glb.text("/extensionsUsed") + glb.text("/extensionsRequired"), "");
}

TEST_F(BakeFiles, AttributesTargetsAnimationsAndUnknownExtensionsSurvive) {
    const Glb glb =
        bake("in.gltf", gltf(R"("extensionsUsed": ["ACME_glow"], "extras": {"id": 12345678901234567890, "é": "\"\n"},
        "animations": [{"samplers": [{"input": 6, "output": 0}]}], "nodes": [{"mesh": 0}],
        "materials": [{"extensions": {"ACME_glow": {}}}], "meshes": [{"weights": [0], "primitives": [
        {"attributes": {"POSITION": 0, "COLOR_0": 4}, "indices": 2, "material": 0, "targets": [{"POSITION": 5}]}]}])"));
    EXPECT_THAT(glb.corners(kFirst, "/attributes/COLOR_0"),
                ElementsAre(0, 1, 2, 2, 1, 3, 0, 1, 3, 0, 1, 3, 2, 1, 3, 2, 0, 0));
    EXPECT_THAT(glb.corners(kFirst, "/targets/0/POSITION"),
                ElementsAre(0, 0, 0, 0, 0, 0, 1, 0, 1, 1, 0, 1, 0, 0, 0, 0, 0, 0));
    EXPECT_EQ(glb.text(glb.follow(kFirst + "/targets/0/POSITION", "accessors") + "/max"), "[1,0,1]");
    EXPECT_THAT(glb.values("/animations/0/samplers/0/output"), ::testing::ElementsAreArray(kFloats.data(), 12));
    EXPECT_EQ(glb.text("/extras"), R"({"id":12345678901234567890,"é":"\"\n"})");
    EXPECT_EQ(glb.text("/materials/0/extensions") + glb.text("/extensionsUsed"), R"({"ACME_glow":{}}["ACME_glow"])");
}

TEST_F(BakeFiles, ASecondSetThatATextureReadsMovesAndStillCutsOut) {
    const std::string model = gltf(R"("images": [{"uri": "leaf.png"}], "textures": [{"source": 0}],
        "materials": [{"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}}}],
        "nodes": [{"mesh": 0}, {"mesh": 1, "translation": [0, 1, 0]}], "meshes": [{"primitives": [)" +
                                   std::string(kSquare) + R"(]},
        {"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 1}, "indices": 2, "material": 0}]}])");
    {
        const Glb glb = bake("in.gltf", model);
        EXPECT_EQ(glb.light(kFirst, 0).sun, 1);
        EXPECT_EQ(glb.light(kFirst, 1).sun, 0);
        EXPECT_EQ(glb.text("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord"), "2");
        EXPECT_THAT(glb.corners("/meshes/1/primitives/0", "/attributes/TEXCOORD_2"),
                    ElementsAre(0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 1));
        EXPECT_EQ(glb.view_bytes("/images/0"), read_file(folder_ / "leaf.png"));
    }
    const std::string shifted = R"("texCoord": 1, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0]}})";
    EXPECT_EQ(bake("in.gltf", replaced(model, R"("texCoord": 1)", shifted)).light(kFirst, 0).sun, 0);
    EXPECT_EQ(bake("in.gltf", replaced(model, "leaf.png", "lost.png")).light(kFirst, 0).sun, 0);
    EXPECT_THAT(gloam_baker_warning(baker_.get(), 0), HasSubstr("lost.png"));
}

TEST_F(BakeFiles, BakingABakedModelKeepsItsLayoutAndAddsNothing) {
    const Glb first = bake("in.obj", kObj);
    ASSERT_EQ(try_bake(folder_ / "out.glb", "again.glb"), "");
    const Glb second(folder_ / "again.glb");
    EXPECT_EQ(second.corners(kFirst, "/attributes/TEXCOORD_1"), first.corners(kFirst, "/attributes/TEXCOORD_1"));
    EXPECT_EQ(read_file(folder_ / "again.png"), read_file(folder_ / "out.png"));
    for (const char* list : {"/images", "/textures", "/samplers", "/materials"})
        EXPECT_EQ(second.count(list), 1U) << list;
    EXPECT_TRUE(second.shows_sky(kFirst));
}

TEST_F(BakeFiles, BrokenGltfIsRefusedWithItsCause) {
    const std::vector<std::array<std::string_view, 3>> cases{
        {R"("count": 6)", R"("count": 13)", "in.gltf:9:5: these 13 elements run past the end of buffer view 1"},
        {R"("count": 4, "type": "VEC3", "min")", R"("count": 3, "type": "VEC3", "min")",
         "\"TEXCOORD_0\" has 4 elements"},
        {R"("byteLength": 92)", R"("byteLength": 920)", "should have 920 bytes, but has 92"},
        {R"("byteOffset": 80)", R"("byteOffset": 20)", "but there are 4 vertices"},
        {R"("byteOffset": 80)", R"("byteOffset": 84)", "past the end of its buffer"},
        {"the%20data.bin", "lost.bin", "lost.bin: No such file"},
        {R"("POSITION": 0)", R"("POSITION": 70)", "\"accessors\" has 7 items"},
        {R"("POSITION": 0)", R"("POSITION": 1)", "cannot be of type VEC2"},
        {R"({"mesh": 0}])", R"({"mesh": 0, "children": [0]}], "scenes": [{"nodes": [0]}])", "its own ancestor"},
        {R"({"mesh": 0})", R"({"mesh": 0, "scale": [1e10, 1, 1]})", "past the limit of 1e9"},
        {R"({"mesh": 0})", R"({"mesh": 0, "scale": [0, 0, 0]})", "no triangle has any area"},
        {R"({"mesh": 0})", R"({"mesh": 0, "matrix": [1]})", "16 numbers"},
        {R"({"mesh": 0})", "{}", "no triangles"},
        {R"("2.0")", R"("1.0")", "version"},
        {R"("asset")", R"("extensionsRequired": ["KHR_draco_mesh_compression"], "asset")", "without mesh compression"}};
    for (const auto& [from, to, cause] : cases)
        EXPECT_THAT(try_bake(folder_.write("in.gltf", replaced(one_square(), from, to))), HasSubstr(cause));
    EXPECT_THAT(folder_.names(), ElementsAre("in.gltf", "leaf.png", "the data.bin"));
}

TEST_F(BakeFiles, ADamagedGlbBakesOrIsRefusedByName) {
    size_ = 8;
    bake("in.obj", kObj);
    const std::string whole = read_file(folder_ / "out.glb");
    for (size_t at = 0; at < whole.size(); at += 5) {
        EXPECT_THAT(try_bake(folder_.write("cut.glb", whole.substr(0, at))), HasSubstr("cut.glb"));
        std::string damaged = whole;
        damaged[at] = at % 2 ? '9' : '\xff';
        const Baker baker = make_baker();
        const bool loaded = gloam_baker_load(baker.get(), folder_.write("damaged.glb", damaged).c_str()) == GLOAM_OK;
        EXPECT_TRUE(loaded || std::string(gloam_baker_error(baker.get())).starts_with(folder_ / "damaged.glb"))
            << gloam_baker_error(baker.get());
    }
}

TEST_F(BakeFiles, AnObjGivesTheSameBytesHoweverItWasSaved) {
    const std::string clean(kObj);
    bake("in.obj", clean);
    const std::string expected = read_file(folder_ / "out.glb");
    std::string utf16 = "\xff\xfe";
    for (const char letter : clean) utf16 += {letter, '\0'};
    for (const std::string& variant :
         {replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), replaced(clean, "\n", " # note\n\n  "),
          replaced(clean, " ", " \t"), "\xef\xbb\xbf" + clean, utf16, clean.substr(0, clean.size() - 1),
          replaced(clean, "f 1 2 ", "f 1 2 \\\r\n"), replaced(clean, "f 5 6 7", "f -3/ -2// -1"),
          replaced(clean, ".5", "+5.0E-1"), replaced(clean, "v 0 0 0", "v 0 0 0 1")}) {
        bake("IN.OBJ", variant);
        EXPECT_TRUE(read_file(folder_ / "out.glb") == expected) << variant;
    }
}

TEST_F(BakeFiles, AnObjInSurveyCoordinatesKeepsItsDetail) {
    const Glb glb = bake("in.obj", "v 5000000 0 0\nv 5000000 0 1\nv 5000000.125 0 1\nf 1 2 3\n");
    EXPECT_EQ(glb.text("/nodes/0/translation"), "[5000000,0,0]");
    EXPECT_THAT(glb.corners(kFirst, "/attributes/POSITION"), ElementsAre(0, 0, 0, 0, 0, 1, 0.125, 0, 1));
}

TEST_F(BakeFiles, ABrokenObjIsRefusedWithItsLine) {
    const std::vector<std::array<std::string_view, 3>> cases{
        {".5", "0,5", "in.obj:5:5: \"0,5\" is not a finite number: write decimals with a point"},
        {"v 1 0 0", "v 1 nan 0", "in.obj:4:5"},
        {"v 1 0 0", "v 1 0", "in.obj:4:6: a number is missing"},
        {"f 5 6 7", "f 5 6 8", "in.obj:9:7: index 8 is out of range"},
        {"f 5 6 7", "f 0 1 2", "start from 1"},
        {"f 5 6 7", "f 5/1 6/1 7/1", "0 \"vt\" lines"},
        {"f 5 6 7", "f 5 6", "3 corners"},
        {"f ", "l ", "no faces"}};
    for (const auto& [from, to, cause] : cases)
        EXPECT_THAT(try_bake(folder_.write("in.obj", replaced(std::string(kObj), from, to))), HasSubstr(cause));
}

TEST_F(BakeFiles, AConcaveFaceIsCoveredExactlyFromAnyStartingCorner) {
    const std::string outline = "v 0 0 0\nv 0 0 3\nv 1 0 3\nv 1 0 1\nv 2 0 1\nv 2 0 3\nv 3 0 3\nv 3 0 0\nf";
    for (int start = 0; start < 8; ++start) {
        std::string face;
        for (int i = 0; i < 8; ++i) face += " " + std::to_string((start + i) % 8 + 1);
        const std::vector<float> p = bake("in.obj", outline + face).corners(kFirst, "/attributes/POSITION");
        float area = 0;
        for (size_t i = 0; i < p.size(); i += 9)
            area += std::abs((p[i + 5] - p[i + 2]) * (p[i + 6] - p[i]) - (p[i + 3] - p[i]) * (p[i + 8] - p[i + 2])) / 2;
        EXPECT_EQ(area, 7) << start;
    }
}

TEST_F(BakeFiles, ObjNamesMaterialsSmoothingAndLinesCarryOver) {
    folder_.write("my parts.mtl",
                  "newmtl red paint\nKd 1 0 0\nnewmtl leaf\nKd 0.6 0.6 0.6\nmap_Kd -s 1 1 1 C:\\art\\LEAF.png\n");
    const Glb glb = bake("in.obj",
                         "mtllib my parts.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nv 0 1 0\nv 0 1 1\nv 1 1 1\nv 1 1 0\n"
                         "vt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\no the \"floor\"\nusemtl red paint\ns 1\nf 1 2 3 4\n"
                         "o caf\xe9\nusemtl leaf\ns off\nf 5/1 6/2 7/3 8/4\no wire\nl 1 5 6\n");
    EXPECT_EQ(glb.text("/nodes/0/name") + glb.text("/nodes/1/name"), R"("the \"floor\"""caf\\xe9")");
    EXPECT_EQ(glb.text(glb.follow(kFirst + "/material", "materials") + "/pbrMetallicRoughness/baseColorFactor"),
              "[1,0,0,1]");
    EXPECT_THAT(glb.values(kFirst + "/attributes/NORMAL"), ElementsAre(0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0));
    EXPECT_THAT(glb.values("/meshes/1/primitives/0/attributes/TEXCOORD_0"), ElementsAre(0, 0, 0, 1, 1, 1, 1, 0));
    EXPECT_EQ(glb.light(kFirst, 0).sun, 1);
    EXPECT_EQ(glb.light(kFirst, 1).sun, 0);
    EXPECT_THAT(glb.values("/meshes/2/primitives/0/indices"), ElementsAre(0, 1, 1, 2));
    EXPECT_EQ(gloam_baker_warning(baker_.get(), 0), nullptr);

    EXPECT_TRUE(bake("in.obj", "mtllib lost.mtl\nusemtl lost\n" + std::string(kObj)).shows_sky(kFirst));
    EXPECT_THAT(gloam_baker_warning(baker_.get(), 0), HasSubstr("lost.mtl"));
    EXPECT_THAT(gloam_baker_warning(baker_.get(), 1), HasSubstr("defines \"lost\""));
}

TEST_F(BakeFiles, NoOutputReplacesAnInputAndAFailureWritesNothing) {
    const std::string model =
        folder_.write("in.gltf", replaced(one_square(), R"("nodes")", R"("images": [{"uri": "leaf.png"}], "nodes")"));
    const std::string leaf = read_file(folder_ / "leaf.png");
    EXPECT_THAT(try_bake(model, "leaf.glb"), HasSubstr("leaf.png: it is one of"));
    EXPECT_EQ(read_file(folder_ / "leaf.png"), leaf);
    EXPECT_THAT(try_bake(model, "out.gltf"), HasSubstr("must end in .glb"));
    for (const char* preview : {"./out.png", "absent/sheet.png", "sheet.jpg"})
        EXPECT_NE(gloam_baker_save(baker_.get(), (folder_ / "out.glb").c_str(), (folder_ / preview).c_str()), GLOAM_OK)
            << preview;
    EXPECT_THAT(folder_.names(), ElementsAre("in.gltf", "leaf.png", "the data.bin"));
}

TEST_F(BakeFiles, RealModelsBakeAndKeepEveryTriangle) {
    const std::filesystem::path models = GLOAM_SHARED_DIR "/data/models";
    if (!std::filesystem::exists(models)) GTEST_SKIP() << "no outside models";
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(models)) {
        const std::filesystem::path extension = entry.path().extension();
        if (extension != ".glb" && extension != ".gltf" && extension != ".obj") continue;
        SCOPED_TRACE(entry.path());
        size_ = entry.file_size() > 3'000'000 ? 512 : 128;
        ASSERT_EQ(try_bake(entry.path().string()), "");
        EXPECT_EQ(gloam_baker_warning(baker_.get(), 0), nullptr);
        gloam_bake_result result = gloam_bake_result_defaults();
        ASSERT_EQ(gloam_baker_result(baker_.get(), &result), GLOAM_OK);

        const Glb glb(folder_ / "out.glb");
        size_t corners = 0;
        for (size_t node = 0; node < glb.count("/nodes"); ++node) {
            const std::string primitives =
                glb.follow("/nodes/" + std::to_string(node) + "/mesh", "meshes") + "/primitives";
            for (size_t i = 0; i < glb.count(primitives); ++i) {
                const std::string primitive = primitives + "/" + std::to_string(i);
                if (!glb.text(primitive + "/mode").empty()) continue;
                corners += glb.corners(primitive, "/attributes/TEXCOORD_1").size() / 2;
                EXPECT_TRUE(glb.shows_sky(primitive));
            }
        }
        EXPECT_EQ(corners, 3 * result.triangle_count);
        ++count;
    }
    EXPECT_GT(count, 10);
}

#ifdef GLOAM_PROGRAM
TEST_F(BakeFiles, TheCommandBakesAndNeitherBadInputNorCtrlCHarmsEarlierOutputs) {
    const auto run = [&](const std::string& prefix, const std::string& arguments) {
        const int status = std::system(
            ("cd '" + folder_ / "" + "' && " + prefix + " '" GLOAM_PROGRAM "' bake " + arguments + " >log 2>&1")
                .c_str());
        return WEXITSTATUS(status);
    };
    folder_.write("in.obj", kObj);
    ASSERT_EQ(run("", "in.obj -o out.glb --size 64 --sun -1,1,0 --sun-angle 0 --preview sheet.png"), 0);
    EXPECT_THAT(read_file(folder_ / "log"), HasSubstr("triangles=3\n"));
    EXPECT_EQ(Glb(folder_ / "out.glb").light(kFirst, 0, {0.5F, 0.2F}).sun, 1);
    EXPECT_EQ(Glb(folder_ / "out.glb").light(kFirst, 0, {0.15F, 0.75F}).sun, 0);
    const auto outputs = [&] {
        return read_file(folder_ / "out.glb") + read_file(folder_ / "out.png") + read_file(folder_ / "sheet.png");
    };
    const std::string before = outputs();
    const std::vector<std::string> names = folder_.names();

    constexpr int kTimedOut = 124;
    EXPECT_EQ(run("timeout -s INT 0.3", "in.obj -o out.glb --size 2048 --samples 4096 --preview sheet.png"), kTimedOut);
    EXPECT_EQ(run("", "leaf.png -o out.glb"), 1);
    EXPECT_EQ(run("", "in.obj -o out.glb --sun 0,0,0"), 2);
    EXPECT_EQ(run("", "in.obj -o out.png"), 2);
    EXPECT_TRUE(outputs() == before);
    EXPECT_EQ(folder_.names(), names);
}
#endif

}  // namespace
}  // namespace gloam::testing
