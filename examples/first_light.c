// A lamp, a box and the shadow between them.
#include <gloam/gloam.h>
#include <stdio.h>

int main(void) {
    static uint8_t pixels[360][640][4];
    gloam_scene* scene = gloam_scene_create();
    gloam_light_def lamp = gloam_light_defaults();
    lamp.position = (gloam_vec2){160, 180}, lamp.range = 600, lamp.radius = 8;
    gloam_light_add(scene, &lamp, NULL);
    gloam_occluder_def crate = gloam_box(320, 180, 40, 60);
    gloam_occluder_add(scene, &crate, NULL);
    gloam_renderer* renderer = gloam_renderer_create(NULL);
    gloam_image light_map = gloam_image_packed(pixels, 640, 360, GLOAM_FORMAT_RGBA8);
    if (gloam_render(renderer, scene, NULL, &light_map) != GLOAM_OK) puts(gloam_renderer_error(renderer));

    printf("before the crate: %d, behind it: %d\n", pixels[180][290][0], pixels[180][400][0]);
    gloam_renderer_destroy(renderer);
    gloam_scene_destroy(scene);
    return 0;
}
