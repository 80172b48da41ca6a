#include "base/random.h"
#include "platform/workers.h"
#include "sim/kit/live_numbers.h"
#include "sim/store/entity.h"
#include "view/crowd.h"
#include "view/instances.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { CAPACITY = 20000, WIDTH = 640, HEIGHT = 360, WALKER = 1, SIDE = 8 };
enum { IDLE_FRAME, WALK_FRAME, ATTACK_FRAME, FRAMES };

static World world;
static Canvas canvas;
static Gallery gallery;
static Crowd crowd;

static void add_walker(void) {
    static const int TAGS[] = {TAG_IDLE, TAG_WALK, TAG_ATTACK};
    size_t size = sizeof(uint32_t) * FRAMES * SIDE * SIDE;
    Sprite *sprite = gallery_sprite(&gallery, WALKER);
    sprite_set_image(
        sprite, &(Pixels){memset(malloc(size), 255, size), FRAMES * SIDE, SIDE, FRAMES * SIDE});
    for (int frame = 0; frame < FRAMES; frame++) {
        sprite_add_frame(sprite, &(Frame){frame * SIDE, 0, SIDE, SIDE, SIDE / 2.0f, SIDE / 2.0f});
        sprite_add_clip(sprite, TAGS[frame]);
        sprite_add_steps(sprite, frame, STEPS_PER_SECOND / 2);
    }
}

static int set_up(void **state) {
    (void)state;
    world_init(&world, CAPACITY);
    world_define(&world, 1, 0, 0);
    world.definitions.profiles[1].value[TRAIT_sprite] = WALKER;
    world_refresh(&world);
    add_walker();
    canvas = (Canvas){.width = WIDTH, .height = HEIGHT, .zoom = 1};
    return !gallery_pack(&gallery, &canvas);
}

static int tear_down(void **state) {
    (void)state;
    crowd_clear(&crowd);
    gallery_free(&gallery);
    canvas_free(&canvas);
    world_free(&world);
    return 0;
}

static const Instance *draw(float alpha) {
    canvas.list.count = 0;
    crowd_draw(&crowd, &world, &gallery, &canvas, alpha);
    return canvas.list.items;
}

static int region_of(int frame) {
    return sprite_frame_region(&gallery.sprites.items[WALKER], frame);
}

/* Each entity's colour is its slot, so that its instance can be told from the others. */
static void a_crowd_is_culled_layered_and_sorted(void **state) {
    (void)state;
    static const int ORDER[] = {
        [LAYER_GROUND] = 0, [LAYER_ITEMS] = 1, [LAYER_ACTORS] = 2, [LAYER_AIR] = 3};
    static bool drawn[CAPACITY];
    uint64_t random = 1;
    for (int count = 0; count < CAPACITY; count++) {
        float x = floor(random_next(&random) * 900) - 130,
              y = floor(random_next(&random) * 600) - 120;
        int32_t slot = entity_spawn(&world, 1, x, y);
        entity_set_trait(&world, slot, TRAIT_color, slot);
        entity_set_trait(&world, slot, TRAIT_layer, count % 4);
    }
    workers_start(&world.parallel, 2);
    const Instance *list = draw(1);
    workers_stop(&world.parallel);

    double last = -INFINITY;
    for (int index = 0; index < canvas.list.count; index++) {
        int32_t slot = __builtin_bswap32(list[index].color) >> 8;
        int layer = entity_trait(&world, slot, TRAIT_layer);
        double depth = ORDER[layer] * 1e4 + (layer == LAYER_ACTORS ? list[index].y : 0);
        assert_true(depth >= last && !drawn[slot]);
        assert_true(list[index].x == world.position[slot].x &&
                    list[index].y == world.position[slot].y);
        assert_true(canvas_shows(&canvas, list[index].x, list[index].y, 40));
        last = depth;
        drawn[slot] = true;
    }
    for (int32_t slot = 0; slot < CAPACITY; slot++)
        if (canvas_shows(&canvas, world.position[slot].x, world.position[slot].y, SIDE / 2.0f))
            assert_true(drawn[slot]);
}

static void a_walker_is_interpolated_and_keeps_facing_its_way(void **state) {
    (void)state;
    int32_t slot = entity_spawn(&world, 1, 100, 100);
    entity_set_live(&world, slot, LIVE_vx, -8 * TICK_RATE);
    world_step(&world);
    const Instance *body = draw(0.25f);
    assert_float_equal(body->x, 98, 0.01);
    assert_true(body->scale_x == -1 && body->region == region_of(WALK_FRAME));
    entity_set_live(&world, slot, LIVE_vx, 0);
    body = draw(1);
    assert_true(body->scale_x == -1 && body->region == region_of(IDLE_FRAME));
}

static void a_cue_plays_once_and_does_not_pass_to_the_next_in_its_slot(void **state) {
    (void)state;
    int32_t slot = entity_spawn(&world, 1, 100, 100);
    crowd_animate(&crowd, &world, &gallery, slot, TAG_ATTACK);
    crowd_animate(&crowd, &world, &gallery, slot, FIRST_FREE_TAG);
    assert_int_equal(draw(1)->region, region_of(ATTACK_FRAME));
    crowd.clock += 0.6;
    assert_int_equal(draw(1)->region, region_of(IDLE_FRAME));

    crowd_flash(&crowd, &world, slot, 0xff0000, 1);
    assert_int_equal(draw(1)[1].color, color_pack(0xff0000, 1));
    entity_remove(&world, slot);
    world_sweep(&world);
    assert_int_equal(entity_spawn(&world, 1, 100, 100), slot);
    draw(1);
    assert_int_equal(canvas.list.count, 1);
}

static void without_a_sprite_only_a_tangible_shape_is_drawn(void **state) {
    (void)state;
    for (int32_t slot = 0; slot < 3; slot++)
        entity_set_trait(&world, entity_spawn(&world, 1, 100, 100), TRAIT_sprite, 0);
    entity_set_trait(&world, 0, TRAIT_radius, 0);
    entity_set_trait(&world, 1, TRAIT_intangible, 1);
    const Instance *disc = draw(1);
    assert_int_equal(canvas.list.count, 1);
    assert_float_equal(disc->scale_x * canvas.atlas.regions.items[disc->region].width, 16, 0.01);
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(a_crowd_is_culled_layered_and_sorted),
        TEST(a_walker_is_interpolated_and_keeps_facing_its_way),
        TEST(a_cue_plays_once_and_does_not_pass_to_the_next_in_its_slot),
        TEST(without_a_sprite_only_a_tangible_shape_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
