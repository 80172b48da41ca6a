/* Lays out UTF-8 text from glyphs that are rasterised at the size at which they are shown. */
#pragma once
#include "view/canvas.h"

enum { MAX_FONTS = 256, MAX_GLYPH_PIXELS = 400 /* larger text is magnified */ };

typedef struct Typeface {
    int32_t font, pixels;
    int32_t outline; /* pixels by which each glyph is fattened */
} Typeface;

typedef struct GlyphSource {
    /* Adds a glyph, with its `advance` and its pivot on the pen, in the middle of the line. */
    int32_t (*add_glyph)(Atlas *atlas, const Typeface *face, uint32_t code);
    int32_t (*kerning)(const Typeface *face, uint32_t before, uint32_t code);
} GlyphSource;

typedef enum TextEdge { EDGE_NONE, EDGE_SHADOW, EDGE_OUTLINE } TextEdge;

typedef struct TextStyle {
    const GlyphSource *source;
    int32_t font;
    float size;
    float align; /* the share of each line that lies left of x */
    float wrap;  /* the widest that a line may be, or 0 */
    uint32_t rgb, edge_rgb;
    float opacity;
    int32_t edge; /* a TextEdge */
} TextStyle;

/* How far apart lines are, as a multiple of `size`. */
extern const float text_line_spacing;

/* `y` is the top of the first line. Returns the number of lines. */
int32_t text_draw(Canvas *canvas, const TextStyle *style, const char *text, double x, double y);
/* The width of the widest line. */
float text_width(Canvas *canvas, const TextStyle *style, const char *text);
