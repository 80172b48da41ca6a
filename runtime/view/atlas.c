#include "view/atlas.h"
#include "base/geometry.h"
#include <stb_rect_pack.h>

enum { BORDER = 1, FIRST_HEIGHT = 128 };

struct Packer {
    stbrp_context context;
    stbrp_node nodes[PAGE_SIDE];
};

void atlas_free(Atlas *atlas) {
    arena_free(&atlas->arena);
    memory_free(atlas->regions.items);
    memory_free(atlas->memos.items);
    memory_free(atlas->memo_index.entries);
    *atlas = (Atlas){0};
}

void atlas_clear(Atlas *atlas) {
    atlas_free(atlas);
    LIST_PUSH(atlas->regions, (Region){0});
}

static void add_page(Atlas *atlas, const stbrp_rect *room) {
    bool is_large = room->w > PAGE_SIDE || room->h > PAGE_SIDE;
    int width = is_large ? room->w : PAGE_SIDE, height = is_large ? room->h : PAGE_SIDE;
    uint32_t *pixels = arena_take(&atlas->arena, (size_t)width * height, sizeof *pixels);
    struct Packer *packer = arena_take(&atlas->arena, 1, sizeof *packer);
    stbrp_init_target(&packer->context, width, height, packer->nodes, PAGE_SIDE);
    stbrp_setup_allow_out_of_mem(&packer->context, is_large);
    atlas->pages[atlas->page_count++] =
        (Page){{pixels, width, is_large ? height : FIRST_HEIGHT, width}, height, 0, packer};
}

static Page *find_room(Atlas *atlas, stbrp_rect *room) {
    for (int index = 0; index < MAX_PAGES; index++) {
        if (index == atlas->page_count) add_page(atlas, room);
        Page *page = &atlas->pages[index];
        if (stbrp_pack_rects(&page->packer->context, room, 1)) return page;
    }
    return NULL;
}

/* A page's texture is only as tall as it has to be, since making a whole one takes 10 ms. */
static void grow_to_hold(Page *page, const stbrp_rect *room) {
    while (page->pixels.height < room->y + room->h) {
        page->stale_top = 0;
        page->stale_bottom = page->pixels.height;
        page->pixels.height *= 2;
    }
}

/* The border repeats the edge, so a sample that strays outside the picture leaves no seam. */
static void copy_with_border(Page *page, const stbrp_rect *room, const Pixels *from,
                             uint32_t mask) {
    for (int y = 0; y < room->h; y++) {
        int row = lesser_int(greater_int(y - BORDER, 0), from->height - 1);
        const uint32_t *source = from->first + (size_t)row * from->stride;
        uint32_t *out = page->pixels.first + (size_t)(room->y + y) * page->pixels.stride + room->x;
        for (int x = 0; x < from->width; x++) out[x + BORDER] = source[x] | mask;
        out[0] = out[BORDER];
        out[room->w - 1] = out[room->w - 1 - BORDER];
    }
    page->stale_top = lesser_int(page->stale_top, room->y);
    page->stale_bottom = greater_int(page->stale_bottom, room->y + room->h);
}

int32_t atlas_add(Atlas *atlas, const Pixels *picture, uint32_t mask, float pivot_x,
                  float pivot_y) {
    Region region = {0};
    if (picture->width > 0 && picture->height > 0) {
        stbrp_rect room = {.w = picture->width + 2 * BORDER, .h = picture->height + 2 * BORDER};
        Page *page = find_room(atlas, &room);
        atlas->overflowed |= !page;
        if (page) {
            grow_to_hold(page, &room);
            copy_with_border(page, &room, picture, mask);
            region =
                (Region){room.x + BORDER, room.y + BORDER, picture->width,      picture->height,
                         pivot_x,         pivot_y,         page - atlas->pages, 0};
        }
    }
    LIST_PUSH(atlas->regions, region);
    atlas->regions_are_stale = true;
    return atlas->regions.count - 1;
}

Pixels pixels_part(const Pixels *pixels, int32_t x, int32_t y, int32_t width, int32_t height) {
    width = lesser_int(width, pixels->width - x);
    height = lesser_int(height, pixels->height - y);
    if (x < 0 || y < 0 || width <= 0 || height <= 0) return (Pixels){0};
    return (Pixels){pixels->first + (size_t)y * pixels->stride + x, width, height, pixels->stride};
}

Pixels pixels_trimmed(const Pixels *pixels, int32_t *x, int32_t *y) {
    int left = pixels->width, top = pixels->height, right = 0, bottom = 0;
    for (int row = 0; row < pixels->height; row++) {
        for (int column = 0; column < pixels->width; column++) {
            if (!(pixels->first[(size_t)row * pixels->stride + column] >> 24)) continue;
            left = lesser_int(left, column);
            right = greater_int(right, column + 1);
            top = lesser_int(top, row);
            bottom = row + 1;
        }
    }
    *x = left;
    *y = top;
    return pixels_part(pixels, left, top, right - left, bottom - top);
}
