#include "view/figure.h"
#include "sim/store/slots.h"

#define LARGE_REACH 44.0f

static const uint32_t FACTION_COLORS[] = {0xb8bcc8, 0x4f9dff, 0xf0544f, 0x5fd068, 0xf5c542,
                                          0xb678f0, 0x3fd6cf, 0xf58b3c, 0xf07ab8};

const Sprite *figure_weapon_sprite(const Scene *scene, int32_t slot) {
    const World *world = scene->world;
    for (uint32_t link = world->first_weapon[slot]; link; link = world->weapons[link - 1].next) {
        const WeaponType *type = &world->definitions.weapons[world->weapons[link - 1].type];
        if (type->sprite) return drawable_sprite(scene->gallery, type->sprite);
    }
    return NULL;
}

const Cue *figure_cue(const Scene *scene, int32_t slot) {
    const Cue *cue = &scene->crowd->cues[slot];
    double now = scene->crowd->clock;
    if (cue->generation == scene->world->entities.generation[slot] &&
        (now < cue->clip_end || now < cue->swing_end || now < cue->flash_end))
        return cue;
    scene->crowd->notes[slot] &= ~NOTE_CUED;
    return NULL;
}

static const Cue *any_cue(const Scene *scene, int32_t slot) {
    return scene->crowd->notes[slot] & NOTE_CUED ? &scene->crowd->cues[slot] : NULL;
}

/* What it covers about its place, in the target's pixels. */
static Box body_box(const Scene *scene, const Figure *figure) {
    const Look *look = figure->look;
    float radius = scene->world->radius[figure->slot], k = look->scale * scene->zoom;
    Box box = look->sprite ? look->sprite->body
              : look->width > 0
                  ? (Box){-look->width / 2, -look->height / 2, look->width / 2, look->height / 2}
                  : box_around((Vec2){0}, radius);
    return (Box){box.left * k, box.top * k, box.right * k, box.bottom * k};
}

Instance figure_shape(const Scene *scene, const Figure *figure) {
    const Look *look = figure->look;
    uint32_t side = look->faction ? 1 + (look->faction - 1) % 8 : 0;
    uint32_t color =
        color_pack(look->rgb == WHITE ? FACTION_COLORS[side] : look->rgb, look->opacity);
    Box box = body_box(scene, figure);
    float width = greater(2 * box.right, 1.5f), height = greater(2 * box.bottom, 1.5f);
    return look->width > 0
               ? (Instance){figure->at.x, figure->at.y, width, height, 0, 0, color, REGION_SOLID}
               : disc_instance(figure->at.x, figure->at.y, width, height, color);
}

Instance figure_flash(const Scene *scene, const Figure *figure, Instance body) {
    const Cue *cue = any_cue(scene, figure->slot);
    float left = cue ? cue->flash_end - scene->crowd->clock : 0, opacity = figure->look->opacity;
    float ticks = scene->world->tick - scene->world->hurt_after[figure->slot];
    /* Something large is hit all the time, and a full flash would hide it. */
    if (left <= 0 && figure->look->sprite && figure->look->sprite->reach > LARGE_REACH)
        opacity *= 0.4f;
    body.color = cue && left > 0
                     ? color_pack(cue->flash_rgb, opacity * 1.5f * left / cue->flash_seconds)
                     : color_pack(WHITE, opacity * (0.9f - 0.6f * ticks / HIT_FLASH_TICKS));
    body.region += figure->look->sprite != NULL;
    return body;
}

/* A long weapon is carried raised and sweeps through its aim. An upright one is pushed forward. */
Instance figure_weapon(const Scene *scene, const Figure *figure, const Instance *body) {
    const Sprite *weapon = figure_weapon_sprite(scene, figure->slot);
    const Cue *cue = any_cue(scene, figure->slot);
    Box box = body_box(scene, figure), own = weapon->body;
    float side = body->scale_x < 0 ? -1 : 1, scale = figure->look->scale * scene->zoom;
    bool is_long = own.right - own.left > 1.3f * (own.bottom - own.top);
    Vec2 hand = {figure->at.x + side * 0.3f * (box.right - box.left),
                 figure->at.y + box.bottom - 0.33f * (box.bottom - box.top)};
    float angle = is_long ? -1.1f * side : 0;
    float left = cue ? (cue->swing_end - scene->crowd->clock) / SWING_SECONDS : 0;
    if (cue && left > 0) {
        Vec2 aim = {cosf(cue->aim), sinf(cue->aim)};
        hand = vec_along(hand, aim, 12 * scale * left * (1 - left));
        angle = cue->aim + (side < 0 ? (float)TAU / 2 : 0);
        if (is_long) angle += side * (0.7f - 2.1f * left * left);
    }
    return (Instance){hand.x,
                      hand.y,
                      side * scale,
                      scale,
                      angle,
                      0,
                      color_pack(WHITE, figure->look->opacity),
                      sprite_region_at(weapon, TAG_IDLE, scene->crowd->clock)};
}

Instance figure_shadow(const Scene *scene, const Figure *figure) {
    Box box = body_box(scene, figure);
    float width = 0.9f * (box.right - box.left), height = 0.36f * width;
    return disc_instance(figure->at.x, figure->at.y + box.bottom - 0.2f * height, width, height,
                         color_pack(0, 0.3f * figure->look->opacity));
}

void figure_bar(const Scene *scene, const Figure *figure, Instance out[BAR_INSTANCES]) {
    const World *world = scene->world;
    Box box = body_box(scene, figure);
    float unit = greater(snapped(scene->zoom * 0.6f), 1), height = 2 * unit;
    float width = snapped(greater(box.right - box.left, 8 * unit));
    float x = snapped(figure->at.x - width / 2), y = snapped(figure->at.y + box.top) - 5 * unit;
    int32_t holder = health_holder_of(world, figure->slot);
    float health = clamped(world->health[holder] / world->max_health[holder], 0, 1);
    float shield = clamped(world->shielding[holder] / world->max_health[holder], 0, 1);
    uint32_t rgb = health > 0.5f ? 0x6fdc5c : health > 0.25f ? 0xf5c542 : 0xf0544f;
    out[0] = solid_instance(x - unit, y - unit, width + 2 * unit, height + 2 * unit,
                            color_pack(0x14101c, 0.85f));
    out[1] = solid_instance(x, y, ceilf(width * health), height, color_pack(rgb, 1));
    out[2] = solid_instance(x, y, ceilf(width * shield), unit, color_pack(0x8fe3ff, 1));
}
