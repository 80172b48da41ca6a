/* Short-lived things that are only seen. They have their own random stream. When a pool is full,
 * new ones take the places of old ones. A zeroed Effects is empty. */
#pragma once
#include "view/gallery.h"
#include "view/text.h"

enum { MAX_PARTICLES = 32768, MAX_MARKS = 1024, MAX_MARK_TEXT = 64 };

typedef struct Emitter {
    int32_t count, sprite;
    float speed, spread, radius, lifetime, variation, size, end_size, gravity, drag, spin, opacity;
    uint32_t rgb, end_rgb;
    bool round;
} Emitter;

typedef enum MarkType { MARK_TEXT, MARK_RING, MARK_BEAM, MARK_LIGHTNING, MARK_SPRITE } MarkType;

typedef struct Mark {
    int32_t type; /* a MarkType */
    float x, y, to_x, to_y;
    float size; /* of text; a ring's radius; a sprite's scale */
    float thickness, angle, age, lifetime;
    uint32_t rgb;
    int32_t sprite, tag;
    uint64_t seed;
    char text[MAX_MARK_TEXT];
} Mark;

typedef struct Effects {
    LIST_OF(struct Particle) particles;
    LIST_OF(Mark) marks;
    uint32_t next_replaced;
    uint64_t random;
} Effects;

void effects_clear(Effects *effects);
void effects_burst(Effects *effects, const Emitter *emitter, float x, float y, float angle);
/* The caller fills in the rest of it at once. `text` is cut to fit. */
Mark *effects_mark(Effects *effects, int32_t type, float x, float y, const char *text);
void effects_advance(Effects *effects, float seconds);
/* `lettering` gives the font for text. */
void effects_draw(const Effects *effects, Canvas *canvas, const Gallery *gallery,
                  const TextStyle *lettering);
