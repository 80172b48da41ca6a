/* Inline helpers for code that fills the draw list. */
#pragma once
#include "base/geometry.h"
#include "view/canvas.h"

#define WHITE 0xffffffu

static inline uint32_t color_pack(uint32_t rgb, float opacity) {
    return __builtin_bswap32(rgb << 8 | (uint32_t)(clamped(opacity, 0, 1) * 255 + 0.5f));
}

/* To the nearest whole number. Without SSE4.1, rint is a call. */
static inline double snapped(double value) { return value + 0x1.8p52 - 0x1.8p52; }

static inline double canvas_x(const Canvas *canvas, double x) {
    return canvas->origin_x + canvas->zoom * x;
}

static inline double canvas_y(const Canvas *canvas, double y) {
    return canvas->origin_y + canvas->zoom * y;
}

static inline bool canvas_shows(const Canvas *canvas, float x, float y, float reach) {
    return (x + reach >= 0) & (y + reach >= 0) & (x - reach <= canvas->width) &
           (y - reach <= canvas->height);
}

static inline void canvas_push(Canvas *canvas, Instance instance) {
    if (canvas->list.count < MAX_INSTANCES) LIST_PUSH(canvas->list, instance);
}

static inline Instance solid_instance(float x, float y, float width, float height, uint32_t color) {
    return (Instance){x + width / 2, y + height / 2, width, height, 0, 0, color, REGION_SOLID};
}

static inline int disc_diameter(int size) { return (size & 1 ? 6 : 4) << size / 2; }

/* Uses the smallest disc that is wide enough, since pixels are not filtered. */
static inline Instance disc_instance(float x, float y, float width, float height, uint32_t color) {
    int size = 0;
    while (size < DISC_SIZES - 1 && disc_diameter(size) < width) size++;
    float shrink = 1.0f / disc_diameter(size);
    return (Instance){x, y, width * shrink, height * shrink, 0, 0, color, REGION_FIRST_DISC + size};
}
