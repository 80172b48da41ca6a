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
/* In whole hertz, of the display that the window is on now. It is 0 if that is not known, or if the
 * window is hidden or minimised. */
int32_t window_refresh_rate(void);

/* Empties the list and sets the canvas to the window's size in pixels. */
void window_begin(Canvas *canvas);
/* Shows the list, and saves it as a PNG file if `screenshot` is not NULL. A window that has been
 * hidden or minimised is drawn only for a screenshot. */
const char *window_show(Canvas *canvas, uint32_t background, const char *screenshot);
