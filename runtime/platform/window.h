/* The one window. A function that can fail returns NULL, or why it failed. */
#pragma once
#include "view/canvas.h"

bool window_has_display(void);
/* Uses OpenGL 3.3 where it can, unless THRONG_RENDERER is "geometry". A window that is not
 * `visible` needs no display. */
const char *window_open(const char *title, int32_t width, int32_t height, bool visible);
void window_close(void);
const char *window_renderer(void);
void window_set_title(const char *title);
void window_set_fullscreen(bool fullscreen);

/* Empties the list and sets the canvas to the window's size in pixels. */
void window_begin(Canvas *canvas);
/* Shows the list, and saves it as a PNG file if `screenshot` is not NULL. */
const char *window_show(Canvas *canvas, uint32_t background, const char *screenshot);
