/* What the window needs from a consumer of the draw list. */
#pragma once
#include "view/canvas.h"
#include <SDL.h>

typedef struct Renderer {
    const char *name;
    uint32_t window_flags;
    /* After a failure, `stop` is still called. */
    bool (*start)(SDL_Window *window);
    void (*stop)(void);
    void (*measure)(int *width, int *height);
    /* Replaces a page's texture with an unfilled one of the page's size. */
    void (*make_texture)(int page, const Pixels *pixels);
    void (*fill_texture)(int page, const Pixels *rows, int top);
    void (*draw)(const Canvas *canvas, uint32_t background);
    void (*read)(Pixels *into);
    void (*present)(void);
} Renderer;

extern const Renderer gl_renderer, geometry_renderer;
