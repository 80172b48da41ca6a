/* Turns a World into instances: culled, layered, sorted by y and interpolated. It only reads the
 * World. A zeroed Crowd is ready to use. */
#pragma once
#include "sim/world.h"
#include "view/gallery.h"

/* What one entity is acting out. Times are on the crowd's clock. */
typedef struct Cue {
    uint32_t generation, flash_rgb;
    int32_t tag;
    float aim, flash_seconds;
    double clip_start, clip_end, swing_end, flash_end;
} Cue;

typedef struct Crowd {
    double clock; /* seconds; the caller advances it */
    bool hides_hits;

    Arena arena;
    int32_t capacity;
    Cue *cues;
    uint8_t *notes;
    struct Placing *placings;
    struct Tally *tallies;
    LIST_OF(struct Look) looks;
} Crowd;

/* Forgets every cue and frees the memory. */
void crowd_clear(Crowd *crowd);
/* `alpha` is the share of the way from `previous` to `position`. */
void crowd_draw(Crowd *crowd, const World *world, const Gallery *gallery, Canvas *canvas,
                float alpha);

/* These ignore a slot with no living entity, and a tag that its sprite lacks. */
void crowd_animate(Crowd *crowd, const World *world, const Gallery *gallery, int32_t slot,
                   int32_t tag);
void crowd_swing(Crowd *crowd, const World *world, int32_t slot, float aim);
void crowd_flash(Crowd *crowd, const World *world, int32_t slot, uint32_t rgb, float seconds);
