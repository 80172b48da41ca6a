/* Draws the list with SDL_RenderGeometry, where there is no OpenGL 3.3. */
#include "base/geometry.h"
#include "platform/renderer.h"

enum { BATCH = 2048 };
/* SDL's software renderer rounds towards zero, which would part corners on a whole pixel. */
#define NUDGE (1.0f / 64)

static SDL_Renderer *renderer;
static SDL_Texture *textures[MAX_PAGES];
static SDL_Vertex vertices[4 * BATCH];
static int indices[6 * BATCH];

static bool start(SDL_Window *window) {
    /* The software renderer copies a quad exactly only when it is split along this diagonal. */
    static const int QUAD[] = {0, 1, 3, 0, 3, 2};
    for (int index = 0; index < 6 * BATCH; index++)
        indices[index] = index / 6 * 4 + QUAD[index % 6];
    renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    return renderer;
}

static void stop(void) {
    if (renderer) SDL_DestroyRenderer(renderer);
    renderer = NULL;
    SDL_zeroa(textures);
}

static void measure(int *width, int *height) { SDL_GetRendererOutputSize(renderer, width, height); }

static void make_texture(int page, const Pixels *pixels) {
    if (textures[page]) SDL_DestroyTexture(textures[page]);
    textures[page] = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                       pixels->width, pixels->height);
    SDL_SetTextureBlendMode(textures[page], SDL_BLENDMODE_BLEND);
}

static void fill_texture(int page, const Pixels *rows, int top) {
    SDL_UpdateTexture(textures[page], &(SDL_Rect){0, top, rows->width, rows->height}, rows->first,
                      rows->stride * 4);
}

static void write_quad(const Instance *instance, const Region *region, const Pixels *page,
                       SDL_Vertex out[4]) {
    Vec2 turn = {cosf(instance->angle), sinf(instance->angle)};
    bool is_upright = instance->angle == 0 && instance->taper == 0;
    for (int corner = 0; corner < 4; corner++) {
        Vec2 texel = {(corner & 1) * region->width, (corner >> 1) * region->height};
        Vec2 p = {texel.x - region->pivot_x, texel.y - region->pivot_y};
        p.y *= 1 + instance->taper * p.x;
        p = vec_rotate((Vec2){p.x * instance->scale_x, p.y * instance->scale_y}, turn);
        p = vec_add(p, (Vec2){instance->x, instance->y});
        out[corner].position = is_upright ? (SDL_FPoint){rintf(p.x), rintf(p.y)}
                                          : (SDL_FPoint){p.x + NUDGE, p.y + NUDGE};
        out[corner].tex_coord =
            (SDL_FPoint){(region->x + texel.x) / page->width, (region->y + texel.y) / page->height};
        SDL_memcpy(&out[corner].color, &instance->color, sizeof instance->color);
    }
}

static void draw_batch(const Canvas *canvas, const Instance *batch, int count) {
    const Region *regions = canvas->atlas.regions.items;
    int page = regions[batch->region].page;
    for (int index = 0; index < count; index++)
        write_quad(&batch[index], &regions[batch[index].region], &canvas->atlas.pages[page].pixels,
                   &vertices[4 * index]);
    SDL_RenderGeometry(renderer, textures[page], vertices, 4 * count, indices, 6 * count);
}

static void draw(const Canvas *canvas, uint32_t background) {
    SDL_SetRenderDrawColor(renderer, background >> 16, background >> 8, background, 255);
    SDL_RenderClear(renderer);
    for (int32_t first = 0, end; first < canvas->list.count; first = end) {
        end = canvas_run_end(canvas, first);
        for (; first < end; first += BATCH)
            draw_batch(canvas, &canvas->list.items[first], lesser_int(end - first, BATCH));
    }
}

static void read_pixels(Pixels *into) {
    SDL_RenderReadPixels(renderer, &(SDL_Rect){0, 0, into->width, into->height},
                         SDL_PIXELFORMAT_RGBA32, into->first, into->stride * 4);
}

static void present(void) { SDL_RenderPresent(renderer); }

const Renderer geometry_renderer = {"geometry",   0,    start,       stop,   measure, make_texture,
                                    fill_texture, draw, read_pixels, present};
