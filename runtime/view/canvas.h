/* The draw list: everything in a frame, in order, as instances of atlas regions. Functions take
 * coordinates in the current space, and a colour as 0xrrggbb with an opacity from 0 to 1. */
#pragma once
#include "view/atlas.h"

enum {
    REGION_SOLID = 1, /* one white pixel, with its pivot in the middle */
    REGION_FIRST_DISC,
    DISC_SIZES = 13,
    MAX_INSTANCES = 8 << 20, /* drawing calls past this in one frame are dropped */
};

/* A region about its pivot: scaled, tapered, turned, then moved to (x, y) in the target's pixels.
 */
typedef struct Instance {
    float x, y, scale_x, scale_y, angle;
    float taper;    /* heights are multiplied by 1 + taper * x, in the region's own pixels */
    uint32_t color; /* laid out as a pixel is */
    int32_t region;
} Instance;

typedef struct Canvas {
    Atlas atlas;
    LIST_OF(Instance) list;
    int32_t width, height;           /* of the target, in pixels */
    double zoom, origin_x, origin_y; /* a point is at origin + zoom * point */
} Canvas;

/* Empties the atlas of all but the shapes. */
void canvas_reset_atlas(Canvas *canvas);
void canvas_free(Canvas *canvas);
/* The end of the run of instances from `first` that are on one page. */
int32_t canvas_run_end(const Canvas *canvas, int32_t first);

void canvas_region(Canvas *canvas, int32_t region, double x, double y, float scale_x, float scale_y,
                   float angle, uint32_t rgb, float opacity);
void canvas_cover(Canvas *canvas, uint32_t rgb, float opacity);
void canvas_rectangle(Canvas *canvas, double x, double y, double width, double height, uint32_t rgb,
                      float opacity);
/* The line lies inside the rectangle. */
void canvas_outline(Canvas *canvas, double x, double y, double width, double height,
                    float thickness, uint32_t rgb, float opacity);
void canvas_line(Canvas *canvas, double x, double y, double to_x, double to_y, float thickness,
                 uint32_t rgb, float opacity);
void canvas_circle(Canvas *canvas, double x, double y, float radius, uint32_t rgb, float opacity);
/* The band between two radii, from the angle `from` and through `sweep` radians. */
void canvas_arc(Canvas *canvas, double x, double y, float inner, float outer, float from,
                float sweep, uint32_t rgb, float opacity);
