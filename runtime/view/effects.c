#include "view/effects.h"
#include "base/random.h"
#include "view/instances.h"
#include <string.h>

enum { MAX_KINKS = 24 };

typedef struct Particle {
    Vec2 position, velocity;
    float progress, rate; /* from 0 to 1, and how much of that a second */
    float size, end_size, gravity, drag, angle, spin, opacity;
    uint32_t rgb, end_rgb;
    int32_t sprite;
    bool round;
} Particle;

void effects_clear(Effects *effects) {
    memory_free(effects->particles.items);
    memory_free(effects->marks.items);
    *effects = (Effects){0};
}

static float either_way(uint64_t *stream) { return random_next(stream) * 2 - 1; }

void effects_burst(Effects *effects, const Emitter *emitter, float x, float y, float angle) {
    for (int index = 0; index < emitter->count; index++) {
        /* One draw gives all five shares. */
        uint64_t bits = random_mix(effects->random += 0x9e3779b97f4a7c15u);
        float share[5];
        for (int part = 0; part < 5; part++) share[part] = (bits >> 12 * part & 4095) / 4095.0f;
        float heading = angle + (share[0] - 0.5f) * emitter->spread;
        Vec2 way = {cosf(heading), sinf(heading)};
        float size = 1 - emitter->variation * share[1] / 2;
        Particle particle = {
            .position = vec_along((Vec2){x, y}, way, emitter->radius * sqrtf(share[2])),
            .velocity = vec_scale(way, emitter->speed * (1 - emitter->variation * share[3])),
            .rate = 1 / (emitter->lifetime * (1 - emitter->variation * share[4] / 2)),
            .size = emitter->size * size,
            .end_size = emitter->end_size * size,
            .gravity = emitter->gravity,
            .drag = emitter->drag,
            .angle = emitter->sprite ? heading : 0,
            .spin = emitter->spin * (share[2] * 2 - 1),
            .opacity = emitter->opacity,
            .rgb = emitter->rgb,
            .end_rgb = emitter->end_rgb,
            .sprite = emitter->sprite,
            .round = emitter->round,
        };
        if (effects->particles.count < MAX_PARTICLES)
            LIST_PUSH(effects->particles, particle);
        else
            effects->particles.items[effects->next_replaced++ % MAX_PARTICLES] = particle;
    }
}

Mark *effects_mark(Effects *effects, int32_t type, float x, float y, const char *text) {
    Mark *mark;
    if (effects->marks.count < MAX_MARKS) {
        LIST_RESERVE(effects->marks, 1);
        mark = &effects->marks.items[effects->marks.count++];
    } else {
        mark = &effects->marks.items[effects->next_replaced++ % MAX_MARKS];
    }
    *mark = (Mark){.type = type, .x = x, .y = y, .seed = random_mix(++effects->random)};
    size_t length = strnlen(text, MAX_MARK_TEXT - 1);
    while (length && (text[length] & 0xc0) == 0x80) length--;
    memcpy(mark->text, text, length);
    return mark;
}

void effects_advance(Effects *effects, float seconds) {
    int32_t kept = 0;
    for (int index = 0; index < effects->particles.count; index++) {
        Particle particle = effects->particles.items[index];
        particle.progress += particle.rate * seconds;
        particle.velocity.y += particle.gravity * seconds;
        particle.velocity = vec_scale(particle.velocity, 1 / (1 + particle.drag * seconds));
        particle.position = vec_along(particle.position, particle.velocity, seconds);
        particle.angle += particle.spin * seconds;
        if (particle.progress < 1) effects->particles.items[kept++] = particle;
    }
    effects->particles.count = kept;
    kept = 0;
    for (int index = 0; index < effects->marks.count; index++) {
        Mark *mark = &effects->marks.items[index];
        mark->age += seconds;
        if (mark->age < mark->lifetime) effects->marks.items[kept++] = *mark;
    }
    effects->marks.count = kept;
}

static uint32_t mixed(uint32_t from, uint32_t to, float share) {
    uint32_t more = share * 256, less = 256 - more;
    return (((from & 0xff00ff) * less + (to & 0xff00ff) * more) >> 8 & 0xff00ff) |
           (((from & 0x00ff00) * less + (to & 0x00ff00) * more) >> 8 & 0x00ff00);
}

static void draw_particle(const Particle *particle, Canvas *canvas, const Gallery *gallery) {
    float progress = particle->progress;
    float size = (particle->size + (particle->end_size - particle->size) * progress) * canvas->zoom;
    float x = canvas_x(canvas, particle->position.x), y = canvas_y(canvas, particle->position.y);
    uint32_t color = color_pack(mixed(particle->rgb, particle->end_rgb, progress),
                                particle->opacity * lesser(2.5f * (1 - progress), 1));
    Instance instance = {x, y, size, size, particle->angle, 0, color, REGION_SOLID};
    if (particle->sprite) {
        const Sprite *sprite = &gallery->sprites.items[particle->sprite];
        instance.region = sprite_frame_region(sprite, progress * sprite->frames.count);
        instance.scale_x = instance.scale_y =
            size / greater(sprite->body.right - sprite->body.left, 1);
    } else if (particle->round) {
        instance = disc_instance(x, y, size, size, color);
    }
    if (canvas_shows(canvas, x, y, 2 * size)) canvas_push(canvas, instance);
}

static void draw_beam(const Mark *mark, Canvas *canvas, float left) {
    Vec2 start = {mark->x, mark->y}, way = {mark->to_x - mark->x, mark->to_y - mark->y};
    float length = vec_length(way), thickness = mark->thickness * (0.4f + 0.6f * left);
    int pieces = mark->type == MARK_LIGHTNING ? clamped(length / 14, 2, MAX_KINKS) : 1;
    Vec2 aside = vec_scale((Vec2){-way.y, way.x}, 0.5f / pieces), from = start;
    uint64_t stream = mark->seed + (uint64_t)(mark->age * 20);
    for (int piece = 1; piece <= pieces; piece++) {
        Vec2 to = vec_along(start, way, (float)piece / pieces);
        if (piece < pieces) to = vec_along(to, aside, either_way(&stream));
        canvas_line(canvas, from.x, from.y, to.x, to.y, thickness, mark->rgb, left * 1.5f);
        canvas_line(canvas, from.x, from.y, to.x, to.y, thickness / 3, WHITE, left * 1.5f);
        from = to;
    }
}

static void draw_floating_text(const Mark *mark, Canvas *canvas, TextStyle style, float eased) {
    uint64_t stream = mark->seed;
    float x = mark->x + either_way(&stream) * mark->size * 0.6f * eased;
    float y = mark->y - mark->size * (1 + 1.8f * eased);
    float reach = mark->size * canvas->zoom * (strlen(mark->text) + 1);
    if (!canvas_shows(canvas, canvas_x(canvas, x), canvas_y(canvas, y), reach)) return;
    style.size = mark->size;
    style.rgb = mark->rgb;
    style.opacity = 3 * (1 - mark->age / mark->lifetime);
    text_draw(canvas, &style, mark->text, x, y);
}

void effects_draw(const Effects *effects, Canvas *canvas, const Gallery *gallery,
                  const TextStyle *lettering) {
    for (int index = 0; index < effects->particles.count; index++)
        draw_particle(&effects->particles.items[index], canvas, gallery);
    for (int index = 0; index < effects->marks.count; index++) {
        const Mark *mark = &effects->marks.items[index];
        float left = 1 - mark->age / mark->lifetime, eased = 1 - left * left * left;
        switch (mark->type) {
        case MARK_TEXT: draw_floating_text(mark, canvas, *lettering, eased); break;
        case MARK_RING:
            canvas_arc(canvas, mark->x, mark->y, mark->size * eased - mark->thickness * left,
                       mark->size * eased, 0, TAU, mark->rgb, left * 1.5f);
            break;
        case MARK_SPRITE: {
            const Sprite *sprite = &gallery->sprites.items[mark->sprite];
            const Clip *clip = sprite_clip(sprite, mark->tag);
            double seconds = clip ? (1 - left) * clip->length / STEPS_PER_SECOND : 0;
            canvas_region(canvas, sprite_region_at(sprite, mark->tag, seconds), mark->x, mark->y,
                          mark->size, mark->size, mark->angle, mark->rgb,
                          sprite->frames.count > 1 ? 1 : left * 3);
            break;
        }
        default: draw_beam(mark, canvas, left);
        }
    }
}
