#include "view/gallery.h"
#include "base/hash.h"
#include "view/instances.h"
#include "view/memos.h"

enum { LARGEST_SILHOUETTE = 256 * 256, SPARE_PAGES = 3, MAX_MEMOS = 1 << 18, MAX_TILES = 1 << 18 };

Sprite *gallery_sprite(Gallery *gallery, int32_t number) {
    while (gallery->sprites.count <= number) LIST_PUSH(gallery->sprites, (Sprite){0});
    return &gallery->sprites.items[number];
}

void sprite_set_image(Sprite *sprite, const Pixels *image) {
    memory_free(sprite->image.first);
    memory_free(sprite->frames.items);
    memory_free(sprite->timeline.items);
    memory_free(sprite->clips.items);
    *sprite = (Sprite){.image = *image};
}

void gallery_free(Gallery *gallery) {
    for (int number = 0; number < gallery->sprites.count; number++)
        sprite_set_image(&gallery->sprites.items[number], &(Pixels){0});
    memory_free(gallery->sprites.items);
    *gallery = (Gallery){0};
}

void sprite_add_frame(Sprite *sprite, const Frame *frame) { LIST_PUSH(sprite->frames, *frame); }

void sprite_add_clip(Sprite *sprite, int32_t tag) {
    LIST_PUSH(sprite->clips, (Clip){tag, sprite->timeline.count, 0});
}

void sprite_add_steps(Sprite *sprite, int32_t frame, int32_t steps) {
    for (int step = 0; step < steps; step++) LIST_PUSH(sprite->timeline, frame);
    sprite->clips.items[sprite->clips.count - 1].length += steps;
}

const Clip *sprite_clip(const Sprite *sprite, int32_t tag) {
    for (int index = 0; index < sprite->clips.count; index++)
        if (sprite->clips.items[index].tag == tag) return &sprite->clips.items[index];
    return NULL;
}

static Clip clip_or(const Sprite *sprite, int32_t tag, Clip otherwise) {
    const Clip *clip = sprite_clip(sprite, tag);
    return clip ? *clip : otherwise;
}

static void pack_frame(Sprite *sprite, const Frame *frame, Atlas *atlas) {
    Pixels part = pixels_part(&sprite->image, frame->x, frame->y, frame->width, frame->height);
    /* Clear margins would only cost fill rate. */
    int32_t left, top;
    part = pixels_trimmed(&part, &left, &top);
    Vec2 pivot = {frame->pivot_x - left, frame->pivot_y - top};
    int32_t region = atlas_add(atlas, &part, 0, pivot.x, pivot.y);
    if (part.width * part.height <= LARGEST_SILHOUETTE) {
        atlas_add(atlas, &part, WHITE, pivot.x, pivot.y);
    } else {
        Region same = atlas->regions.items[region];
        LIST_PUSH(atlas->regions, same);
    }
    Box body = {-pivot.x, -pivot.y, part.width - pivot.x, part.height - pivot.y};
    if (region == sprite->first_region) sprite->body = body;
    Vec2 corner = {greater(-body.left, body.right), greater(-body.top, body.bottom)};
    sprite->reach = greater(sprite->reach, vec_length(corner));
}

bool gallery_pack(Gallery *gallery, Canvas *canvas) {
    canvas_reset_atlas(canvas);
    for (int number = 0; number < gallery->sprites.count; number++) {
        Sprite *sprite = &gallery->sprites.items[number];
        sprite->first_region = canvas->atlas.regions.count;
        for (int frame = 0; frame < sprite->frames.count; frame++)
            pack_frame(sprite, &sprite->frames.items[frame], &canvas->atlas);
        sprite->all = clip_or(sprite, TAG_ALL, (Clip){0});
        sprite->idle = clip_or(sprite, TAG_IDLE, clip_or(sprite, TAG_WALK, sprite->all));
        sprite->walk = clip_or(sprite, TAG_WALK, sprite->idle);
    }
    gallery->packed_pages = canvas->atlas.page_count;
    return !canvas->atlas.overflowed;
}

void gallery_reclaim_space(Gallery *gallery, Canvas *canvas) {
    if (canvas->atlas.page_count > gallery->packed_pages + SPARE_PAGES ||
        canvas->atlas.memos.count > MAX_MEMOS)
        gallery_pack(gallery, canvas);
}

int32_t sprite_frame_region(const Sprite *sprite, int32_t frame) {
    if (!sprite->frames.count) return REGION_BLANK;
    return sprite->first_region + 2 * (frame % sprite->frames.count);
}

int32_t sprite_region_at(const Sprite *sprite, int32_t tag, double seconds) {
    if (sprite->frames.count <= 1) return sprite_frame_region(sprite, 0);
    Clip clip = tag == TAG_IDLE ? sprite->idle : clip_or(sprite, tag, sprite->all);
    uint32_t step = (uint32_t)(int64_t)(seconds * STEPS_PER_SECOND) % clip.length;
    return sprite->first_region + 2 * sprite->timeline.items[clip.first + step];
}

static Pixels transpose(const Pixels *from, Arena *arena) {
    Pixels to = {arena_take(arena, from->width * from->height, 4), from->height, from->width,
                 from->height};
    for (int y = 0; y < to.height; y++)
        for (int x = 0; x < to.width; x++)
            to.first[y * to.stride + x] = from->first[x * from->stride + y];
    return to;
}

int32_t gallery_cell(const Gallery *gallery, Canvas *canvas, int32_t number, int32_t x, int32_t y,
                     int32_t width, int32_t height, bool transposed) {
    int32_t cell[] = {number, x, y, width, height, transposed};
    /* The top bit keeps these apart from the keys of glyphs. */
    uint64_t key = hash_bytes(cell, sizeof cell, 0) | 1ull << 63;
    const Memo *known = memo_find(&canvas->atlas, key);
    if (known) return known->region;
    Pixels part = pixels_part(&gallery->sprites.items[number].image, x, y, width, height);
    Vec2 pivot =
        transposed ? (Vec2){height / 2.0f, width / 2.0f} : (Vec2){width / 2.0f, height / 2.0f};
    Arena scratch = {0};
    if (transposed) part = transpose(&part, &scratch);
    int32_t region = atlas_add(&canvas->atlas, &part, 0, pivot.x, pivot.y);
    arena_free(&scratch);
    return memo_add(&canvas->atlas, (Memo){.key = key, .region = region})->region;
}

void sprite_draw_tiled(const Sprite *sprite, Canvas *canvas, double x, double y, double width,
                       double height, float scale, uint32_t rgb, float opacity) {
    if (!sprite->frames.count) return;
    const Frame *frame = sprite->frames.items;
    double across = frame->width * scale, down = frame->height * scale, zoom = canvas->zoom;
    double left = floor(fmax(x, -canvas->origin_x / zoom) / across);
    double top = floor(fmax(y, -canvas->origin_y / zoom) / down);
    double columns =
        ceil(fmin(x + width, (canvas->width - canvas->origin_x) / zoom) / across) - left;
    double rows = ceil(fmin(y + height, (canvas->height - canvas->origin_y) / zoom) / down) - top;
    if (!(columns > 0 && rows > 0 && columns * rows <= MAX_TILES)) return;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            canvas_region(
                canvas, sprite->first_region, (left + column) * across + frame->pivot_x * scale,
                (top + row) * down + frame->pivot_y * scale, scale, scale, 0, rgb, opacity);
}
