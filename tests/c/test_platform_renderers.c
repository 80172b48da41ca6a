/* Draws through the real window with no display, and reads the screenshots back. */
#include "scratch_folder.h"

#include "platform/disk.h"
#include "platform/images.h"
#include "platform/window.h"
#include "view/gallery.h"
#include <SDL.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { WIDTH = 320, HEIGHT = 200, BACKGROUND = 0x102030, WHITE = 0xffffff };

static const char *const RENDERERS[] = {"opengl", "geometry"};
static Canvas canvas;
static Gallery gallery;

static uint32_t rgb_at(const Pixels *image, int x, int y) {
    return __builtin_bswap32(image->first[y * image->stride + x]) >> 8;
}

/* The left half is `left`, and the right half `right`. */
static void add_sprite(int number, int width, int height, uint32_t left, uint32_t right) {
    Pixels image = {malloc((size_t)width * height * 4), width, height, width};
    for (int index = 0; index < width * height; index++)
        image.first[index] =
            __builtin_bswap32((index % width < width / 2 ? left : right) << 8 | 255);
    Sprite *sprite = gallery_sprite(&gallery, number);
    sprite_set_image(sprite, &image);
    sprite_add_frame(sprite, &(Frame){0, 0, width, height, width / 2.0f, height / 2.0f});
}

static int32_t region_of(int number) {
    return sprite_frame_region(&gallery.sprites.items[number], 0);
}

static Pixels photograph(const char *renderer, void (*scene)(void)) {
    SDL_setenv("THRONG_RENDERER", renderer, 1);
    SDL_setenv("SDL_VIDEODRIVER", renderer == RENDERERS[0] ? "offscreen" : "dummy", 1);
    assert_null(window_open("test", WIDTH, HEIGHT, false));
    assert_string_equal(window_renderer(), renderer);
    assert_true(gallery_pack(&gallery, &canvas));
    window_begin(&canvas);
    canvas.zoom = 1;
    canvas.origin_x = canvas.origin_y = 0;
    scene();

    char folder[4096], path[4200], *bytes;
    size_t size;
    Pixels shot;
    assert_false(scratch_make(folder));
    SDL_snprintf(path, sizeof path, "%s/shot.png", folder);
    assert_null(window_show(&canvas, BACKGROUND, path));
    window_close();
    assert_null(disk_read(path, &bytes, &size));
    assert_null(images_decode(bytes, size, &shot));
    memory_free(bytes);
    scratch_remove(folder);
    return shot;
}

static void mixed_scene(void) {
    canvas_region(&canvas, region_of(1), 40, 40, 3, 3, 0, WHITE, 1);
    canvas_region(&canvas, region_of(1), 110, 40, -3, 3, 0, WHITE, 1);
    canvas_region(&canvas, region_of(1), 180, 40, 3, 3, 1.5708f, WHITE, 1);
    canvas_region(&canvas, region_of(1), 260, 40, 3, 2, 0.6f, 0x8080ff, 0.5f);
    canvas_rectangle(&canvas, 10, 100, 60, 40, 0xffff00, 0.5f);
    canvas_outline(&canvas, 10, 150, 60, 40, 3, 0x00ffff, 1);
    canvas_circle(&canvas, 120, 140, 30, 0xff00ff, 1);
    canvas_arc(&canvas, 220, 140, 30, 45, 0, 4, WHITE, 0.5f);
    canvas_arc(&canvas, 220, 140, 0, 25, 0, 6.2832f, 0x0000ff, 1);
}

static bool looks_alike(uint32_t a, uint32_t b) {
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > 8) return false;
    return true;
}

static void both_renderers_draw_the_same_picture(void **state) {
    (void)state;
    add_sprite(1, 16, 16, 0xff0000, 0x00ff00);
    Pixels shots[2];
    for (int which = 0; which < 2; which++) {
        Pixels *shot = &shots[which];
        *shot = photograph(RENDERERS[which], mixed_scene);
        assert_int_equal(rgb_at(shot, 2, 2), BACKGROUND);
        assert_int_equal(rgb_at(shot, 30, 40), 0xff0000);
        assert_int_equal(rgb_at(shot, 100, 40), 0x00ff00);
        assert_int_equal(rgb_at(shot, 180, 50), 0x00ff00);
        assert_true(looks_alike(rgb_at(shot, 40, 120), 0x889018));
        assert_true(looks_alike(rgb_at(shot, 220, 178), 0x889098));
        for (int corner = 0; corner < 4; corner++)
            assert_int_equal(rgb_at(shot, 210 + corner % 2 * 20, 130 + corner / 2 * 20), 0x0000ff);
    }
    int different = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            different += !looks_alike(rgb_at(&shots[0], x, y), rgb_at(&shots[1], x, y));
    assert_in_range(different, 0, WIDTH * HEIGHT * 15 / 1000);
    memory_free(shots[0].first);
    memory_free(shots[1].first);
}

enum { LARGE_SPRITES = 4 };

static void paged_scene(void) {
    assert_true(canvas.atlas.page_count >= LARGE_SPRITES);
    for (int place = 0; place < 2 * LARGE_SPRITES; place++)
        canvas_region(&canvas, region_of(1 + place % LARGE_SPRITES), 20 + place * 40, 100, 0.01f,
                      0.02f, 0, WHITE, 1);
}

static void art_may_fill_several_pages(void **state) {
    (void)state;
    for (int number = 1; number <= LARGE_SPRITES; number++)
        add_sprite(number, number == 2 ? 3000 : 1200, 1100, 0x300000 * number, 0x300000 * number);
    for (int which = 0; which < 2; which++) {
        Pixels shot = photograph(RENDERERS[which], paged_scene);
        for (int place = 0; place < 2 * LARGE_SPRITES; place++)
            assert_int_equal(rgb_at(&shot, 20 + place * 40, 100),
                             0x300000 * (1 + place % LARGE_SPRITES));
        memory_free(shot.first);
    }
}

static void growing_scene(void) {
    assert_null(window_show(&canvas, BACKGROUND, NULL));
    int32_t before = canvas.atlas.pages->pixels.height;
    int32_t tall = REGION_BLANK;
    while (canvas.atlas.pages->pixels.height == before)
        tall = atlas_add(&canvas.atlas, &gallery.sprites.items[2].image, 0, 0, 0);
    canvas_region(&canvas, region_of(1), 40, 40, 3, 3, 0, WHITE, 1);
    canvas_region(&canvas, tall, 100, 0, 1, 1, 0, WHITE, 1);
}

static void a_page_keeps_its_pictures_as_it_grows(void **state) {
    (void)state;
    add_sprite(1, 16, 16, 0xff0000, 0xff0000);
    add_sprite(2, 900, 200, 0x00ff00, 0x00ff00);
    for (int which = 0; which < 2; which++) {
        Pixels shot = photograph(RENDERERS[which], growing_scene);
        assert_int_equal(rgb_at(&shot, 40, 40), 0xff0000);
        assert_int_equal(rgb_at(&shot, 200, 190), 0x00ff00);
        memory_free(shot.first);
    }
}

static void tiled_scene(void) {
    canvas.zoom = 1.37;
    canvas.origin_x = 11.5;
    canvas.origin_y = -3.25;
    sprite_draw_tiled(&gallery.sprites.items[2], &canvas, -1e6, -1e6, 2e6, 2e6, 1.1f, WHITE, 0.5f);
}

/* Half-clear tiles show a gap as the background, and an overlap as a brighter line. */
static void tiles_meet_exactly_at_any_zoom(void **state) {
    (void)state;
    add_sprite(1, 16, 16, 0xff0000, 0xff0000);
    add_sprite(2, 15, 13, 0x00ff00, 0x00ff00);
    for (int which = 0; which < 2; which++) {
        Pixels shot = photograph(RENDERERS[which], tiled_scene);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) assert_true(looks_alike(rgb_at(&shot, x, y), 0x089018));
        memory_free(shot.first);
    }
}

/* Mesa leaks, and is unloaded before the report, so a suppression cannot name it. */
int __lsan_is_turned_off(void) { return 1; }

static int clean_up(void **state) {
    (void)state;
    gallery_free(&gallery);
    canvas_free(&canvas);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(both_renderers_draw_the_same_picture, clean_up),
        cmocka_unit_test_teardown(art_may_fill_several_pages, clean_up),
        cmocka_unit_test_teardown(a_page_keeps_its_pictures_as_it_grows, clean_up),
        cmocka_unit_test_teardown(tiles_meet_exactly_at_any_zoom, clean_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
