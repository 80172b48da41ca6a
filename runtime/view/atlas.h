/* Pictures packed onto pages. A pixel is the bytes red, green, blue and alpha, not premultiplied.
 */
#pragma once
#include "base/index.h"
#include "base/memory.h"

enum {
    PAGE_SIDE = 2048, /* a larger picture gets a page of its own size */
    MAX_PAGES = 64,
    MAX_IMAGE_SIDE = 8192,
    REGION_BLANK = 0, /* has no area */
};

typedef struct Pixels {
    uint32_t *first;
    int32_t width, height, stride;
} Pixels;

/* All floats, so that a shader can read the table as it is. */
typedef struct Region {
    float x, y, width, height;
    float pivot_x, pivot_y;
    float page;
    float advance; /* for a glyph */
} Region;

typedef struct Page {
    Pixels pixels;
    int32_t stale_top, stale_bottom; /* the rows that the renderer has yet to copy */
    struct Packer *packer;
} Page;

/* Something that was added on first use: a map's tile, or a glyph as it stands after another. */
typedef struct Memo {
    uint64_t key;
    int32_t region;
    float kerning, advance;
} Memo;
#define MEMO_KEY KEY_BEFORE(Memo, region)

typedef struct Atlas {
    Arena arena;
    Page pages[MAX_PAGES];
    int32_t page_count;
    bool overflowed;
    LIST_OF(Region) regions;
    bool regions_are_stale;
    LIST_OF(Memo) memos;
    Index memo_index;
} Atlas;

/* Leaves it with REGION_BLANK alone. Call it on a zeroed Atlas before anything else. */
void atlas_clear(Atlas *atlas);
void atlas_free(Atlas *atlas);
/* Copies a picture, with each pixel ORed with `mask`. Regions are numbered in the order added. When
 * the pages run out, the region has no area and `overflowed` is set. */
int32_t atlas_add(Atlas *atlas, const Pixels *picture, uint32_t mask, float pivot_x, float pivot_y);

/* The part of `pixels` that lies in a rectangle. */
Pixels pixels_part(const Pixels *pixels, int32_t x, int32_t y, int32_t width, int32_t height);
/* The smallest part that holds every visible pixel. `*x` and `*y` say where it starts. */
Pixels pixels_trimmed(const Pixels *pixels, int32_t *x, int32_t *y);
