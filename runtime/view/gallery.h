/* A game's sprites, numbered from 1, and their frames and animations. */
#pragma once
#include "base/shapes.h"
#include "view/canvas.h"

enum { STEPS_PER_SECOND = 60 };

/* Animations are named by number. TAG_ALL is what a sprite plays when nothing names one. */
enum { TAG_ALL, TAG_IDLE, TAG_WALK, TAG_ATTACK, FIRST_FREE_TAG };

typedef struct Frame {
    int32_t x, y, width, height;
    float pivot_x, pivot_y;
} Frame;

/* A stretch of a sprite's timeline, which holds one frame number for each step. */
typedef struct Clip {
    int32_t tag, first, length;
} Clip;

typedef struct Sprite {
    Pixels image;
    LIST_OF(Frame) frames;
    LIST_OF(int32_t) timeline;
    LIST_OF(Clip) clips;

    /* Set by gallery_pack. Each frame has a region, followed by one for its white silhouette. */
    int32_t first_region;
    Clip all, idle, walk;
    Box body;    /* what is visible of the first frame, about its pivot */
    float reach; /* no frame goes further from its pivot */
} Sprite;

typedef struct Gallery {
    LIST_OF(Sprite) sprites;
    int32_t packed_pages;
} Gallery;

/* Adds empty sprites until `number` exists. The result is valid until the next call. */
Sprite *gallery_sprite(Gallery *gallery, int32_t number);
void gallery_free(Gallery *gallery);
/* Refills the atlas. Call it after changing sprites. Returns false if they do not all fit. */
bool gallery_pack(Gallery *gallery, Canvas *canvas);
/* Between frames: packs again if glyphs and tiles from earlier frames have piled up. */
void gallery_reclaim_space(Gallery *gallery, Canvas *canvas);

/* Takes over the memory of `image`, and removes the frames and clips. */
void sprite_set_image(Sprite *sprite, const Pixels *image);
void sprite_add_frame(Sprite *sprite, const Frame *frame);
/* Starts a clip, to which sprite_add_steps adds. */
void sprite_add_clip(Sprite *sprite, int32_t tag);
void sprite_add_steps(Sprite *sprite, int32_t frame, int32_t steps);
/* NULL if it has none with that tag. */
const Clip *sprite_clip(const Sprite *sprite, int32_t tag);
/* The region for a frame, counted from 0 and wrapped. */
int32_t sprite_frame_region(const Sprite *sprite, int32_t frame);
/* The region that a looping animation shows after `seconds`. */
int32_t sprite_region_at(const Sprite *sprite, int32_t tag, double seconds);

/* Repeats the first frame over a rectangle, on a grid through the origin. */
void sprite_draw_tiled(const Sprite *sprite, Canvas *canvas, double x, double y, double width,
                       double height, float scale, uint32_t rgb, float opacity);
/* The region for a rectangle of a sprite's image, with its pivot in the middle. */
int32_t gallery_cell(const Gallery *gallery, Canvas *canvas, int32_t number, int32_t x, int32_t y,
                     int32_t width, int32_t height, bool transposed);
