/* Two parallel passes make a radix sort with one digit: the first counts the instances for each
 * bucket, and the second writes each instance straight to its place in the list. */
#include "sim/store/slots.h"
#include "view/figure.h"
#include <string.h>

enum { ROWS = 1024, MAX_CHUNKS = 8, SMALLEST_CHUNK = 4096 };
enum {
    BUCKET_GROUND,
    BUCKET_SHADOWS,
    BUCKET_ITEMS,
    BUCKET_FIRST_ROW,
    BUCKET_AIR = BUCKET_FIRST_ROW + ROWS,
    BUCKET_BARS,
    BUCKETS
};

#define WALKING_SPEED 4.0f
#define WEAPON_REACH 24.0f

typedef struct Placing {
    uint16_t bucket, parts;
} Placing;

typedef struct Tally {
    int32_t buckets[BUCKETS];
} Tally;

typedef struct Job {
    Scene scene;
    int32_t chunk_size;
    float top, rows_per_unit;
} Job;

void crowd_clear(Crowd *crowd) {
    arena_free(&crowd->arena);
    memory_free(crowd->looks.items);
    *crowd = (Crowd){.clock = crowd->clock};
}

static void make_room(Crowd *crowd, const World *world) {
    if (crowd->capacity == world->entities.room) return;
    arena_free(&crowd->arena);
    crowd->capacity = world->entities.room;
    crowd->cues = arena_take(&crowd->arena, crowd->capacity, sizeof(Cue));
    crowd->notes = arena_take(&crowd->arena, crowd->capacity, 1);
    crowd->placings = arena_take(&crowd->arena, crowd->capacity, sizeof(Placing));
    crowd->tallies = arena_take(&crowd->arena, MAX_CHUNKS, sizeof(Tally));
}

/* A trait of an entity, or with NO_SLOT, of a row. */
static inline double trait(const World *world, const TraitRow *row, int32_t slot, Trait which) {
    return slot == NO_SLOT ? row->value[which] : traits_value(world, slot, which);
}

__attribute__((noinline)) static Look look_of(const Scene *scene, const TraitRow *row,
                                              int32_t slot) {
#define READ(name) trait(scene->world, row, slot, TRAIT_FOR(FOR_LOOKS, name))
    const Sprite *sprite = drawable_sprite(scene->gallery, READ(sprite));
    bool is_box = READ(solid) && READ(width) > 0 && READ(height) > 0;
    return (Look){.sprite = sprite,
                  .scale = READ(scale),
                  .width = is_box ? READ(width) : 0,
                  .height = is_box ? READ(height) : 0,
                  .opacity = !sprite && READ(intangible) ? 0 : READ(opacity),
                  .rgb = row->value[TRAIT_color],
                  .layer = READ(layer),
                  .faction = READ(faction),
                  .rotates = READ(rotates),
                  .shadow = READ(shadow),
                  .health_bar = READ(health_bar),
                  .faces = READ(face)};
#undef READ
}

static inline const Look *find_look(const Scene *scene, int32_t slot, Look *own) {
    if (__builtin_expect(!owns_any(scene->world, slot, TRAITS_FOR(FOR_LOOKS)), 1))
        return &scene->crowd->looks.items[scene->world->row[slot]];
    *own = look_of(scene, traits_row(scene->world, slot), slot);
    return own;
}

static inline Vec2 between_ticks(const Scene *scene, int32_t slot) {
    Vec2 from = scene->world->previous[slot];
    return vec_along(from, vec_sub(scene->world->position[slot], from), scene->alpha);
}

static inline Vec2 on_target(const Scene *scene, Vec2 place) {
    return vec_along(scene->centre_pixel, vec_sub(place, scene->centre), scene->zoom);
}

static inline unsigned parts_of(const Scene *scene, int32_t slot, const Look *look) {
    const World *world = scene->world;
    unsigned parts = PART_BODY | (look->shadow ? PART_SHADOW : 0);
    if (world->first_weapon[slot] && look->sprite && figure_weapon_sprite(scene, slot))
        parts |= PART_WEAPON;
    uint32_t hurt_after = world->hurt_after[slot];
    if (hurt_after && world->tick - hurt_after < HIT_FLASH_TICKS && !scene->crowd->hides_hits)
        parts |= PART_FLASH;
    if (scene->crowd->notes[slot] & NOTE_CUED) {
        const Cue *cue = figure_cue(scene, slot);
        if (cue && scene->crowd->clock < cue->flash_end) parts |= PART_FLASH;
    }
    if (!look->health_bar) return parts;
    int32_t holder = health_holder_of(world, slot);
    if (world->max_health[holder] < INFINITY &&
        (world->health[holder] < world->max_health[holder] || world->shielding[holder] > 0))
        parts |= PART_BAR;
    return parts;
}

static inline int bucket_of(const Job *job, const Look *look, float y) {
    static const int FIXED[] = {0, BUCKET_GROUND, BUCKET_ITEMS, BUCKET_AIR};
    if (look->layer != LAYER_ACTORS) return FIXED[look->layer & 3];
    return BUCKET_FIRST_ROW + (int)clamped((y - job->top) * job->rows_per_unit, 0, ROWS - 1);
}

static void count_chunk(void *context, int chunk) {
    const Job job = *(const Job *)context;
    const Scene *scene = &job.scene;
    const World *world = scene->world;
    int32_t *counts = memset(scene->crowd->tallies[chunk].buckets, 0, sizeof(Tally));
    int32_t end = lesser_int((chunk + 1) * job.chunk_size, world->entities.extent);
    for (int32_t slot = chunk * job.chunk_size; slot < end; slot++) {
        Placing *placing = &scene->crowd->placings[slot];
        *placing = (Placing){0};
        if (!(world->flags[slot] & IS_ALIVE)) continue;
        Look own;
        const Look *look = find_look(scene, slot, &own);
        float reach = look->sprite      ? look->sprite->reach + WEAPON_REACH
                      : look->width > 0 ? greater(look->width, look->height)
                                        : world->radius[slot];
        reach *= look->scale * scene->zoom;
        Vec2 place = between_ticks(scene, slot), at = on_target(scene, place);
        if (!(look->opacity > 0 && reach > 0 && canvas_shows(scene->canvas, at.x, at.y, reach)))
            continue;
        unsigned parts = parts_of(scene, slot, look);
        int bucket = bucket_of(&job, look, place.y);
        *placing = (Placing){bucket, parts};
        counts[bucket] += 1 + !!(parts & PART_WEAPON) + !!(parts & PART_FLASH);
        if (parts & PART_SHADOW) counts[BUCKET_SHADOWS]++;
        if (parts & PART_BAR) counts[BUCKET_BARS] += BAR_INSTANCES;
    }
}

static inline int32_t frame_of(const Scene *scene, int32_t slot, const Sprite *sprite) {
    if (scene->crowd->notes[slot] & NOTE_CUED) {
        const Cue *cue = &scene->crowd->cues[slot];
        const Clip *clip =
            scene->crowd->clock < cue->clip_end ? sprite_clip(sprite, cue->tag) : NULL;
        int32_t step = clip ? (scene->crowd->clock - cue->clip_start) * STEPS_PER_SECOND : 0;
        if (clip && step < clip->length) return sprite->timeline.items[clip->first + step];
    }
    Vec2 velocity = scene->world->velocity[slot];
    bool walks = vec_dot(velocity, velocity) > WALKING_SPEED * WALKING_SPEED;
    const Clip *clip = walks ? &sprite->walk : &sprite->idle;
    uint32_t phase = (uint32_t)slot * 0x9e3779b9u >> 20;
    return sprite->timeline.items[clip->first + (scene->step + phase) % (uint32_t)clip->length];
}

/* With nothing to go by, it keeps facing the way that it last did. */
static inline bool faces_left(const Scene *scene, int32_t slot, const Look *look) {
    uint8_t *notes = &scene->crowd->notes[slot];
    Vec2 velocity = scene->world->velocity[slot];
    float angle = scene->world->angle[slot], rightward = velocity.x;
    if (*notes & NOTE_CUED && scene->crowd->clock < scene->crowd->cues[slot].swing_end)
        rightward = cosf(scene->crowd->cues[slot].aim) * 100;
    else if (look->faces || (angle != 0 && vec_is_zero(velocity)))
        rightward = cosf(angle) * 100;
    bool left = fabsf(rightward) > WALKING_SPEED ? rightward < 0 : *notes & NOTE_FACES_LEFT;
    *notes = (*notes & ~NOTE_FACES_LEFT) | (left ? NOTE_FACES_LEFT : 0);
    return left;
}

static inline Instance body_of(const Scene *scene, int32_t slot, Vec2 at, const Look *look,
                               uint32_t rgb) {
    const Sprite *sprite = look->sprite;
    float scale = look->scale * scene->zoom;
    int32_t frame = sprite->frames.count > 1 ? frame_of(scene, slot, sprite) : 0;
    return (Instance){at.x,
                      at.y,
                      !look->rotates && faces_left(scene, slot, look) ? -scale : scale,
                      scale,
                      look->rotates ? scene->world->angle[slot] : 0,
                      0,
                      color_pack(rgb, look->opacity),
                      sprite->first_region + 2 * frame};
}

__attribute__((noinline)) static void write_extras(const Scene *scene, const Figure *figure,
                                                   Placing placing, int32_t *next) {
    Instance *list = scene->canvas->list.items, *body = &list[next[placing.bucket] - 1];
    if (placing.parts & PART_FLASH)
        list[next[placing.bucket]++] = figure_flash(scene, figure, *body);
    if (placing.parts & PART_WEAPON)
        list[next[placing.bucket]++] = figure_weapon(scene, figure, body);
    if (placing.parts & PART_SHADOW) list[next[BUCKET_SHADOWS]++] = figure_shadow(scene, figure);
    if (placing.parts & PART_BAR) {
        figure_bar(scene, figure, &list[next[BUCKET_BARS]]);
        next[BUCKET_BARS] += BAR_INSTANCES;
    }
}

static void write_chunk(void *context, int chunk) {
    const Job job = *(const Job *)context;
    const Scene *scene = &job.scene;
    const World *world = scene->world;
    Instance *list = scene->canvas->list.items;
    int32_t *next = scene->crowd->tallies[chunk].buckets;
    int32_t end = lesser_int((chunk + 1) * job.chunk_size, world->entities.extent);
    for (int32_t slot = chunk * job.chunk_size; slot < end; slot++) {
        Placing placing = scene->crowd->placings[slot];
        if (!placing.parts) continue;
        Look own;
        const Look *look = find_look(scene, slot, &own);
        Vec2 at = on_target(scene, between_ticks(scene, slot));
        uint32_t rgb = owns(world, slot, TRAIT_color) ? TRAIT(world, slot, color) : look->rgb;
        Instance *body = &list[next[placing.bucket]++];
        /* The CPU cannot follow a thousand rows that are all being filled at once. */
        __builtin_prefetch(body + 3, 1);
        if (look->sprite) {
            *body = body_of(scene, slot, at, look, rgb);
        } else {
            own = *look;
            own.rgb = rgb;
            *body = figure_shape(scene, &(Figure){slot, at, &own});
        }
        if (placing.parts != PART_BODY)
            write_extras(scene, &(Figure){slot, at, look}, placing, next);
    }
}

static Job plan(Crowd *crowd, const World *world, const Gallery *gallery, Canvas *canvas,
                float alpha) {
    Vec2 centre = {(floorf(canvas->width / 2.0f) - canvas->origin_x) / canvas->zoom,
                   (floorf(canvas->height / 2.0f) - canvas->origin_y) / canvas->zoom};
    Vec2 centre_pixel = {canvas_x(canvas, centre.x), canvas_y(canvas, centre.y)};
    /* Rows are fixed in the world, so that a moving camera never swaps two that stand still. */
    float rows_per_unit = exp2f(floorf(log2f(ROWS * canvas->zoom / (1.4f * canvas->height))));
    return (Job){{crowd, world, gallery, canvas, alpha, canvas->zoom, centre, centre_pixel,
                  (uint32_t)(int64_t)(crowd->clock * STEPS_PER_SECOND)},
                 greater_int(world->entities.extent / MAX_CHUNKS + 1, SMALLEST_CHUNK),
                 (floorf(centre.y * rows_per_unit) - ROWS / 2.0f) / rows_per_unit,
                 rows_per_unit};
}

void crowd_draw(Crowd *crowd, const World *world, const Gallery *gallery, Canvas *canvas,
                float alpha) {
    make_room(crowd, world);
    Job job = plan(crowd, world, gallery, canvas, alpha);
    crowd->looks.count = 0;
    for (int row = 0; row < world->rows.count; row++)
        LIST_PUSH(crowd->looks, look_of(&job.scene, &world->rows.items[row], NO_SLOT));

    int chunks = (world->entities.extent + job.chunk_size - 1) / job.chunk_size;
    parallel_for(&world->parallel, count_chunk, &job, chunks);
    int32_t end = canvas->list.count;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
        for (int chunk = 0; chunk < chunks; chunk++) {
            int32_t count = crowd->tallies[chunk].buckets[bucket];
            crowd->tallies[chunk].buckets[bucket] = end;
            end += count;
        }
    }
    LIST_RESERVE(canvas->list, end - canvas->list.count);
    canvas->list.count = end;
    parallel_for(&world->parallel, write_chunk, &job, chunks);
}

static Cue *cue_for(Crowd *crowd, const World *world, int32_t slot) {
    if (slot < 0 || slot >= world->entities.extent || !(world->flags[slot] & IS_ALIVE)) return NULL;
    make_room(crowd, world);
    Cue *cue = &crowd->cues[slot];
    uint32_t generation = world->entities.generation[slot];
    if (cue->generation != generation) *cue = (Cue){.generation = generation};
    crowd->notes[slot] |= NOTE_CUED;
    return cue;
}

void crowd_animate(Crowd *crowd, const World *world, const Gallery *gallery, int32_t slot,
                   int32_t tag) {
    Cue *cue = cue_for(crowd, world, slot);
    const Sprite *sprite = cue ? drawable_sprite(gallery, TRAIT(world, slot, sprite)) : NULL;
    const Clip *clip = sprite ? sprite_clip(sprite, tag) : NULL;
    if (!clip) return;
    cue->tag = tag;
    cue->clip_start = crowd->clock;
    cue->clip_end = crowd->clock + (double)clip->length / STEPS_PER_SECOND;
}

void crowd_swing(Crowd *crowd, const World *world, int32_t slot, float aim) {
    Cue *cue = cue_for(crowd, world, slot);
    if (!cue) return;
    cue->aim = aim;
    cue->swing_end = crowd->clock + SWING_SECONDS;
}

void crowd_flash(Crowd *crowd, const World *world, int32_t slot, uint32_t rgb, float seconds) {
    Cue *cue = cue_for(crowd, world, slot);
    if (!cue) return;
    cue->flash_rgb = rgb;
    cue->flash_seconds = seconds;
    cue->flash_end = crowd->clock + seconds;
}
