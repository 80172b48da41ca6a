#include "platform/window.h"
#include "platform/images.h"
#include "platform/quiet.h"
#include "platform/renderer.h"
#include <string.h>

static SDL_Window *window;
static const Renderer *renderer;
static bool is_for_player;
static SDL_Point texture_sizes[MAX_PAGES];

static bool start_video(void) {
    int saved = quiet_begin();
    bool started = SDL_WasInit(SDL_INIT_VIDEO) || SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    quiet_end(saved);
    return started;
}

bool window_has_display(void) {
    const char *driver = start_video() ? SDL_GetCurrentVideoDriver() : "dummy";
    bool found = strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
    if (!window && !found) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return found;
}

static bool try_renderer(const Renderer *choice, const char *title, int width, int height,
                         uint32_t flags) {
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                              flags | choice->window_flags);
    if (!window) return false;
    renderer = choice;
    if (renderer->start(window)) return true;
    renderer->stop();
    SDL_DestroyWindow(window);
    window = NULL;
    return false;
}

const char *window_open(const char *title, int32_t width, int32_t height, bool visible) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, visible ? NULL : "offscreen,dummy");
    /* With no window there is no event loop to hear that the player pressed Ctrl-C. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, visible ? "0" : "1");
    if (!start_video()) return SDL_GetError();
    uint32_t flags = visible ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : SDL_WINDOW_HIDDEN;
    const char *wanted = SDL_getenv("THRONG_RENDERER");
    bool allows_gl = !wanted || strcmp(wanted, geometry_renderer.name) != 0;
    if (!(allows_gl && try_renderer(&gl_renderer, title, width, height, flags)) &&
        !try_renderer(&geometry_renderer, title, width, height, flags))
        return SDL_GetError();
    SDL_zeroa(texture_sizes);
    is_for_player = visible;
    return NULL;
}

void window_close(void) {
    if (!window) return;
    renderer->stop();
    SDL_DestroyWindow(window);
    window = NULL;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

const char *window_renderer(void) { return renderer->name; }

void window_set_title(const char *title) { SDL_SetWindowTitle(window, title); }

void window_set_fullscreen(bool fullscreen) {
    SDL_SetWindowFullscreen(window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

static bool is_out_of_sight(void) {
    return SDL_GetWindowFlags(window) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED);
}

int32_t window_refresh_rate(void) {
    SDL_DisplayMode mode;
    if (is_out_of_sight() || SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode))
        return 0;
    return mode.refresh_rate;
}

void window_begin(Canvas *canvas) {
    renderer->measure(&canvas->width, &canvas->height);
    canvas->width = SDL_max(canvas->width, 1);
    canvas->height = SDL_max(canvas->height, 1);
    canvas->list.count = 0;
}

static void upload(int index, Page *page) {
    SDL_Point *size = &texture_sizes[index];
    if (size->x != page->pixels.width || size->y != page->pixels.height) {
        renderer->make_texture(index, &page->pixels);
        *size = (SDL_Point){page->pixels.width, page->pixels.height};
    }
    Pixels rows = pixels_part(&page->pixels, 0, page->stale_top, size->x,
                              page->stale_bottom - page->stale_top);
    if (rows.first) renderer->fill_texture(index, &rows, page->stale_top);
    page->stale_top = size->y;
    page->stale_bottom = 0;
}

static const char *save_screenshot(int width, int height, const char *path) {
    Arena scratch = {0};
    Pixels shot = {arena_take(&scratch, (size_t)width * height, 4), width, height, width};
    renderer->read(&shot);
    const char *problem = images_save_png(&shot, path);
    arena_free(&scratch);
    return problem;
}

const char *window_show(Canvas *canvas, uint32_t background, const char *screenshot) {
    if (is_for_player && is_out_of_sight() && !screenshot) return NULL;
    for (int page = 0; page < canvas->atlas.page_count; page++)
        upload(page, &canvas->atlas.pages[page]);
    renderer->draw(canvas, background);
    canvas->atlas.regions_are_stale = false;
    const char *problem =
        screenshot ? save_screenshot(canvas->width, canvas->height, screenshot) : NULL;
    if (problem) return problem;
    renderer->present();
    return NULL;
}
