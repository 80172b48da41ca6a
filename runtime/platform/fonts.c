#include "platform/fonts.h"
#include <SDL_ttf.h>
#include <string.h>

typedef struct Font {
    TTF_Font *font;
    Arena file;
    int32_t pixels;
} Font;

static Font fonts[MAX_FONTS];

static void unload(Font *font) {
    if (font->font) TTF_CloseFont(font->font);
    arena_free(&font->file);
    *font = (Font){0};
}

const char *fonts_load(int32_t number, const char *bytes, size_t size) {
    if (!TTF_WasInit() && TTF_Init() != 0) return TTF_GetError();
    Font loaded = {0};
    void *copy = memcpy(arena_take(&loaded.file, size, 1), bytes, size);
    loaded.font = TTF_OpenFontRW(SDL_RWFromConstMem(copy, (int)size), 1, 16);
    if (!loaded.font) {
        unload(&loaded);
        return "it is not a TrueType or OpenType font";
    }
    TTF_SetFontHinting(loaded.font, TTF_HINTING_LIGHT);
    unload(&fonts[number]);
    fonts[number] = loaded;
    return NULL;
}

void fonts_close(void) {
    for (int number = 0; number < MAX_FONTS; number++) unload(&fonts[number]);
    if (TTF_WasInit()) TTF_Quit();
}

static TTF_Font *select_face(const Typeface *face) {
    Font *font = &fonts[fonts[face->font].font ? face->font : 0];
    if (font->pixels != face->pixels) TTF_SetFontSize(font->font, font->pixels = face->pixels);
    if (TTF_GetFontOutline(font->font)) TTF_SetFontOutline(font->font, 0);
    return font->font;
}

static int32_t add_glyph(Atlas *atlas, const Typeface *face, uint32_t code) {
    TTF_Font *font = select_face(face);
    int left = 0, top = 0, advance = 0;
    TTF_GlyphMetrics32(font, code, &left, NULL, NULL, &top, &advance);
    /* The surface starts at the pen and the ascent, unless the glyph overhangs them. */
    int pivot_x = SDL_max(-left, 0) + face->outline;
    int pivot_y = TTF_FontHeight(font) / 2 + SDL_max(top - TTF_FontAscent(font), 0) + face->outline;
    if (face->outline) TTF_SetFontOutline(font, face->outline);
    SDL_Surface *surface = TTF_RenderGlyph32_Blended(font, code, (SDL_Color){255, 255, 255, 255});
    Pixels whole = {0};
    if (surface) whole = (Pixels){surface->pixels, surface->w, surface->h, surface->pitch / 4};
    int32_t x, y;
    Pixels ink = pixels_trimmed(&whole, &x, &y);
    int32_t region = atlas_add(atlas, &ink, 0xffffff, pivot_x - x, pivot_y - y);
    atlas->regions.items[region].advance = advance;
    SDL_FreeSurface(surface);
    return region;
}

static int32_t kerning(const Typeface *face, uint32_t before, uint32_t code) {
    return TTF_GetFontKerningSizeGlyphs32(select_face(face), before, code);
}

const GlyphSource *fonts_source(void) {
    static const GlyphSource source = {add_glyph, kerning};
    return &source;
}
