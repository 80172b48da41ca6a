#include "view/text.h"
#include "view/instances.h"
#include "view/memos.h"

const float text_line_spacing = 1.25f;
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
static inline uint32_t next_code(const char **text) {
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

static uint64_t key_of(const Typeface *face, uint32_t before, uint32_t code) {
    return (uint64_t)face->font << 53 | (uint64_t)face->pixels << 43 |
           (uint64_t)(face->outline > 0) << 42 | (uint64_t)before << 21 | code;
}

static const Memo *add_glyph(const Pen *pen, const Typeface *face, uint32_t before, uint32_t code);

static inline Memo glyph_after(const Pen *pen, const Typeface *face, uint32_t before,
                               uint32_t code) {
    const Memo *known = memo_find(&pen->canvas->atlas, key_of(face, before, code));
    return *(known ? known : add_glyph(pen, face, before, code));
}

static const Memo *add_glyph(const Pen *pen, const Typeface *face, uint32_t before, uint32_t code) {
    Atlas *atlas = &pen->canvas->atlas;
    int32_t region =
        before ? glyph_after(pen, face, 0, code).region : pen->source->add_glyph(atlas, face, code);
    int32_t kerning = before ? pen->source->kerning(&pen->face, before, code) : 0;
    return memo_add(atlas, (Memo){key_of(face, before, code), region, (float)kerning,
                                  atlas->regions.items[region].advance});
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
        Memo glyph = glyph_after(pen, &pen->face, before, code);
        float width = line.width + glyph.kerning + glyph.advance;
        if (width > pen->wrap && before)
            return at_space.start ? at_space : (Line){start, line.end, line.end, line.width};
        line.width = width;
        line.end = after;
        before = code;
    }
    return line;
}

/* For a line whose width does not matter. */
static Line whole_line(const char *start) {
    const char *end = start + strcspn(start, "\n");
    return (Line){start, end, *end ? end + 1 : NULL, 0};
}

static void draw_line(const Pen *pen, const Line *line, int outline, Vec2 at, uint32_t color) {
    Typeface face = {pen->face.font, pen->face.pixels, outline};
    uint32_t before = 0;
    for (const char *text = line->start; text < line->end && at.x < pen->canvas->width;) {
        uint32_t code = next_code(&text);
        Memo glyph = glyph_after(pen, &face, before, code);
        at.x += glyph.kerning * pen->magnify;
        if (code != ' ')
            canvas_push(pen->canvas, (Instance){at.x, at.y, pen->magnify, pen->magnify, 0, 0, color,
                                                glyph.region});
        at.x += glyph.advance * pen->magnify;
        before = code;
    }
}

int32_t text_draw(Canvas *canvas, const TextStyle *style, const char *text, double x, double y) {
    Pen pen = pen_for(canvas, style);
    float spacing = style->size * canvas->zoom * text_line_spacing;
    int thickness = 1 + pen.face.pixels / 20, count = 0;
    uint32_t edge_color = color_pack(style->edge_rgb, style->opacity);
    for (; text; count++) {
        Line line = style->wrap > 0 || style->align ? measure_line(&pen, text) : whole_line(text);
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
