/* How one entity is drawn. Private to the crowd's sources. */
#pragma once
#include "sim/store/traits.h"
#include "view/crowd.h"
#include "view/instances.h"

#define SWING_SECONDS 0.22f
enum { HIT_FLASH_TICKS = 6, BAR_INSTANCES = 3 };

/* Bits of Crowd.notes. */
enum { NOTE_CUED = 1, NOTE_FACES_LEFT = 2 };

/* What an entity needs drawn this frame. */
enum { PART_BODY = 1, PART_WEAPON = 2, PART_FLASH = 4, PART_SHADOW = 8, PART_BAR = 16 };

/* The traits that drawing reads. */
typedef struct Look {
    const Sprite *sprite; /* or NULL, to draw its shape */
    float scale, width, height, opacity;
    uint32_t rgb;
    uint8_t layer, faction;
    bool rotates, shadow, health_bar, faces;
} Look;

typedef struct Scene {
    Crowd *crowd;
    const World *world;
    const Gallery *gallery;
    Canvas *canvas;
    float alpha, zoom;
    Vec2 centre, centre_pixel; /* the same place, in the world and on the target */
    uint32_t step;             /* the clock, in animation steps */
} Scene;

/* An entity at its place on the target. */
typedef struct Figure {
    int32_t slot;
    Vec2 at;
    const Look *look;
} Figure;

static inline const Sprite *drawable_sprite(const Gallery *gallery, int32_t number) {
    return number > 0 && number < gallery->sprites.count &&
                   gallery->sprites.items[number].frames.count
               ? &gallery->sprites.items[number]
               : NULL;
}

/* The sprite of the first of its weapons that has one, or NULL. */
const Sprite *figure_weapon_sprite(const Scene *scene, int32_t slot);
/* Its cue if that is still playing, or NULL. Only for a slot with NOTE_CUED. */
const Cue *figure_cue(const Scene *scene, int32_t slot);

Instance figure_shape(const Scene *scene, const Figure *figure);
Instance figure_flash(const Scene *scene, const Figure *figure, Instance body);
Instance figure_weapon(const Scene *scene, const Figure *figure, const Instance *body);
Instance figure_shadow(const Scene *scene, const Figure *figure);
void figure_bar(const Scene *scene, const Figure *figure, Instance out[BAR_INSTANCES]);
