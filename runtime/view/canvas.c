#include "view/instances.h"

enum { MAX_ARC_PIECES = 256 };
/* SDL's software renderer drops some quads that have two corners in one place. */
#define SMALLEST_HOLE 0.01f

static void add_disc(Atlas *atlas, int diameter) {
    Arena scratch = {0};
    Pixels disc = {arena_take(&scratch, diameter * diameter, 4), diameter, diameter, diameter};
    float radius = diameter / 2.0f;
    for (int y = 0; y < diameter; y++) {
        for (int x = 0; x < diameter; x++) {
            float distance = vec_length((Vec2){x + 0.5f - radius, y + 0.5f - radius});
            disc.first[y * diameter + x] = color_pack(WHITE, radius - distance + 0.5f);
        }
    }
    atlas_add(atlas, &disc, 0, radius, radius);
    arena_free(&scratch);
}

void canvas_reset_atlas(Canvas *canvas) {
    atlas_clear(&canvas->atlas);
    atlas_add(&canvas->atlas, &(Pixels){&(uint32_t){~0u}, 1, 1, 1}, 0, 0.5f, 0.5f);
    for (int size = 0; size < DISC_SIZES; size++) add_disc(&canvas->atlas, disc_diameter(size));
}

void canvas_free(Canvas *canvas) {
    atlas_free(&canvas->atlas);
    memory_free(canvas->list.items);
    *canvas = (Canvas){0};
}

int32_t canvas_run_end(const Canvas *canvas, int32_t first) {
    if (canvas->atlas.page_count == 1) return canvas->list.count;
    const Region *regions = canvas->atlas.regions.items;
    const Instance *list = canvas->list.items;
    int32_t end = first + 1;
    while (end < canvas->list.count &&
           regions[list[end].region].page == regions[list[first].region].page)
        end++;
    return end;
}

/* Moves both edges onto whole pixels, so that neighbours meet exactly. */
static void snap_span(double *place, float *scale, double zoom, float pivot, float size) {
    double start = *place - pivot * zoom * *scale;
    double low = snapped(start + 0x1p-10), high = snapped(start + size * zoom * *scale + 0x1p-10);
    *scale = (high - low) / size;
    *place = low + pivot * *scale;
}

void canvas_region(Canvas *canvas, int32_t region, double x, double y, float scale_x, float scale_y,
                   float angle, uint32_t rgb, float opacity) {
    const Region *shape = &canvas->atlas.regions.items[region];
    x = canvas_x(canvas, x);
    y = canvas_y(canvas, y);
    float reach = (fabsf(shape->pivot_x) + shape->width) * fabsf(scale_x) +
                  (fabsf(shape->pivot_y) + shape->height) * fabsf(scale_y);
    if (!canvas_shows(canvas, x, y, reach * canvas->zoom) || shape->width == 0) return;
    if (angle == 0) {
        snap_span(&x, &scale_x, canvas->zoom, shape->pivot_x, shape->width);
        snap_span(&y, &scale_y, canvas->zoom, shape->pivot_y, shape->height);
    } else {
        scale_x *= canvas->zoom;
        scale_y *= canvas->zoom;
    }
    canvas_push(canvas,
                (Instance){x, y, scale_x, scale_y, angle, 0, color_pack(rgb, opacity), region});
}

static void fill(Canvas *canvas, Box box, uint32_t color) {
    float left = greater(box.left, 0), width = lesser(box.right, canvas->width) - left;
    float top = greater(box.top, 0), height = lesser(box.bottom, canvas->height) - top;
    if (width > 0 && height > 0 && color >> 24)
        canvas_push(canvas, solid_instance(left, top, width, height, color));
}

static Box pixel_box(const Canvas *canvas, double x, double y, double width, double height) {
    float left = snapped(canvas_x(canvas, x)), right = snapped(canvas_x(canvas, x + width));
    float top = snapped(canvas_y(canvas, y)), bottom = snapped(canvas_y(canvas, y + height));
    return (Box){lesser(left, right), lesser(top, bottom), greater(left, right),
                 greater(top, bottom)};
}

void canvas_cover(Canvas *canvas, uint32_t rgb, float opacity) {
    fill(canvas, (Box){0, 0, canvas->width, canvas->height}, color_pack(rgb, opacity));
}

void canvas_rectangle(Canvas *canvas, double x, double y, double width, double height, uint32_t rgb,
                      float opacity) {
    fill(canvas, pixel_box(canvas, x, y, width, height), color_pack(rgb, opacity));
}

void canvas_outline(Canvas *canvas, double x, double y, double width, double height,
                    float thickness, uint32_t rgb, float opacity) {
    Box out = pixel_box(canvas, x, y, width, height);
    Box in = box_grown(out, -greater(snapped(thickness * canvas->zoom), 1));
    uint32_t color = color_pack(rgb, opacity);
    if (in.left >= in.right || in.top >= in.bottom) {
        fill(canvas, out, color);
        return;
    }
    fill(canvas, (Box){out.left, out.top, out.right, in.top}, color);
    fill(canvas, (Box){out.left, in.bottom, out.right, out.bottom}, color);
    fill(canvas, (Box){out.left, in.top, in.left, in.bottom}, color);
    fill(canvas, (Box){in.right, in.top, out.right, in.bottom}, color);
}

void canvas_line(Canvas *canvas, double x, double y, double to_x, double to_y, float thickness,
                 uint32_t rgb, float opacity) {
    Vec2 way = {(to_x - x) * canvas->zoom, (to_y - y) * canvas->zoom};
    float middle_x = canvas_x(canvas, (x + to_x) / 2), middle_y = canvas_y(canvas, (y + to_y) / 2);
    float length = vec_length(way), width = greater(thickness * canvas->zoom, 1);
    if (!canvas_shows(canvas, middle_x, middle_y, length / 2 + width)) return;
    canvas_push(canvas, (Instance){middle_x, middle_y, length, width, atan2f(way.y, way.x), 0,
                                   color_pack(rgb, opacity), REGION_SOLID});
}

void canvas_circle(Canvas *canvas, double x, double y, float radius, uint32_t rgb, float opacity) {
    float diameter = 2 * radius * canvas->zoom;
    float centre_x = canvas_x(canvas, x), centre_y = canvas_y(canvas, y);
    if (diameter > disc_diameter(DISC_SIZES - 1))
        canvas_arc(canvas, x, y, 0, radius, 0, TAU, rgb, opacity);
    else if (canvas_shows(canvas, centre_x, centre_y, diameter / 2))
        canvas_push(canvas, disc_instance(centre_x, centre_y, diameter, diameter,
                                          color_pack(rgb, opacity)));
}

/* Each piece is a trapezium that shares its sides with the next, so nothing is blended twice. */
void canvas_arc(Canvas *canvas, double x, double y, float inner, float outer, float from,
                float sweep, uint32_t rgb, float opacity) {
    Vec2 centre = {canvas_x(canvas, x), canvas_y(canvas, y)};
    outer *= canvas->zoom;
    inner = greater(lesser(inner * canvas->zoom, outer - 1), SMALLEST_HOLE);
    if (outer < 0.5f || !canvas_shows(canvas, centre.x, centre.y, outer)) return;
    sweep = clamped(sweep, -TAU, TAU);
    int pieces = lesser(fabsf(sweep) * sqrtf(outer) * 0.6f + 2, MAX_ARC_PIECES);
    float step = sweep / pieces, angle = from + step / 2;
    float half_cosine = cosf(step / 2), half_sine = sinf(step / 2), middle = (inner + outer) / 2;
    Vec2 turn = {half_cosine * half_cosine - half_sine * half_sine, 2 * half_sine * half_cosine};
    Vec2 out = vec_scale((Vec2){cosf(angle), sinf(angle)}, middle * half_cosine);
    Instance piece = {.scale_x = (outer - inner) * half_cosine,
                      .scale_y = 2 * middle * half_sine,
                      .taper = (outer - inner) / middle,
                      .color = color_pack(rgb, opacity),
                      .region = REGION_SOLID};
    for (int index = 0; index < pieces; index++, out = vec_rotate(out, turn)) {
        piece.x = centre.x + out.x;
        piece.y = centre.y + out.y;
        piece.angle = angle + index * step;
        canvas_push(canvas, piece);
    }
}
