#include "view/text.h"
#include "view/instances.h"

#define LINE_SPACING 1.25f
enum { REPLACEMENT = 0xfffd, LAST_CODE = 0x10ffff };

typedef struct Pen {
    Canvas *canvas;
    const GlyphSource *source;
    Typeface face;
    float magnify, wrap;
} Pen;

typedef struct Line {
    const char *start, *end, *next; /* `next` is NULL after the last line */
    float width;
} Line;

/* A byte that is not UTF-8 reads as the replacement character. */
static uint32_t next_code(const char **text) {
    uint32_t code = (uint8_t) * (*text)++;
    if (code < 0x80) return code < ' ' && code != '\n' ? ' ' : code;
    int more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : code >= 0xc0;
    if (!more) return REPLACEMENT;
    for (code &= 0x3f >> more; more; more--) {
        if ((**text & 0xc0) != 0x80) return REPLACEMENT;
        code = code << 6 | (*(*text)++ & 0x3f);
    }
    return code < ' ' || code > LAST_CODE ? REPLACEMENT : code;
}

/* `variant` is the code before, for kerning, or else whether the glyph is outlined. */
static uint64_t key_of(const Typeface *face, uint32_t variant, uint32_t code) {
    return (uint64_t)face->font << 52 | (uint64_t)face->pixels << 42 | (uint64_t)variant << 21 |
           code;
}

static int32_t glyph(const Pen *pen, const Typeface *face, uint32_t code) {
    Atlas *atlas = &pen->canvas->atlas;
    uint64_t key = key_of(face, face->outline > 0, code);
    const int32_t *known = atlas_recall(atlas, key);
    return known ? *known : atlas_remember(atlas, key, pen->source->add_glyph(atlas, face, code));
}

static int32_t kerning(const Pen *pen, uint32_t before, uint32_t code) {
    if (!before) return 0;
    Atlas *atlas = &pen->canvas->atlas;
    uint64_t key = key_of(&pen->face, before, code);
    const int32_t *known = atlas_recall(atlas, key);
    return known ? *known
                 : atlas_remember(atlas, key, pen->source->kerning(&pen->face, before, code));
}

static Pen pen_for(Canvas *canvas, const TextStyle *style) {
    float wanted = style->size * canvas->zoom, magnify = greater(wanted / MAX_GLYPH_PIXELS, 1);
    Typeface face = {style->font, clamped(wanted + 0.5f, 1, MAX_GLYPH_PIXELS), 0};
    float wrap = style->wrap > 0 ? style->wrap * canvas->zoom / magnify : INFINITY;
    return (Pen){canvas, style->source, face, magnify, wrap};
}

/* Breaks at the last space that fits, or inside a word that is wider than a line. */
static Line measure_line(const Pen *pen, const char *start) {
    Line line = {start, start, NULL, 0}, at_space = {0};
    for (uint32_t before = 0; *line.end;) {
        const char *after = line.end;
        uint32_t code = next_code(&after);
        if (code == '\n') return (Line){start, line.end, after, line.width};
        if (code == ' ') at_space = (Line){start, line.end, after, line.width};
        int32_t region = glyph(pen, &pen->face, code);
        float width = line.width + kerning(pen, before, code) +
                      pen->canvas->atlas.regions.items[region].advance;
        if (width > pen->wrap && before)
            return at_space.start ? at_space : (Line){start, line.end, line.end, line.width};
        line.width = width;
        line.end = after;
        before = code;
    }
    return line;
}

static void draw_line(const Pen *pen, const Line *line, int outline, Vec2 at, uint32_t color) {
    Typeface face = {pen->face.font, pen->face.pixels, outline};
    uint32_t before = 0;
    for (const char *text = line->start; text < line->end && at.x < pen->canvas->width;) {
        uint32_t code = next_code(&text);
        int32_t region = glyph(pen, &face, code);
        at.x += kerning(pen, before, code) * pen->magnify;
        if (code != ' ')
            canvas_push(pen->canvas,
                        (Instance){at.x, at.y, pen->magnify, pen->magnify, 0, 0, color, region});
        at.x += pen->canvas->atlas.regions.items[region].advance * pen->magnify;
        before = code;
    }
}

int32_t text_draw(Canvas *canvas, const TextStyle *style, const char *text, double x, double y) {
    Pen pen = pen_for(canvas, style);
    float spacing = style->size * canvas->zoom * LINE_SPACING;
    int thickness = 1 + pen.face.pixels / 20, count = 0;
    uint32_t edge_color = color_pack(style->edge_rgb, style->opacity);
    for (; text; count++) {
        Line line = measure_line(&pen, text);
        text = line.next;
        Vec2 at = {snapped(canvas_x(canvas, x) - line.width * pen.magnify * style->align),
                   snapped(canvas_y(canvas, y) + spacing * (count + 0.5f))};
        if (at.y < -spacing || at.y > canvas->height + spacing) continue;
        if (style->edge == EDGE_OUTLINE) draw_line(&pen, &line, thickness, at, edge_color);
        if (style->edge == EDGE_SHADOW)
            draw_line(&pen, &line, 0, vec_add(at, (Vec2){thickness, thickness}), edge_color);
        draw_line(&pen, &line, 0, at, color_pack(style->rgb, style->opacity));
    }
    return count;
}

float text_width(Canvas *canvas, const TextStyle *style, const char *text) {
    Pen pen = pen_for(canvas, style);
    float widest = 0;
    while (text) {
        Line line = measure_line(&pen, text);
        widest = greater(widest, line.width);
        text = line.next;
    }
    return widest * pen.magnify / canvas->zoom;
}
