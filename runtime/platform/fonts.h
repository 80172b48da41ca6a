#pragma once
#include "view/text.h"

/* Copies a TrueType file to be the font `number`, which is below MAX_FONTS. Returns NULL, or why it
 * failed, and then the number keeps the font that it had. A number with none uses font 0. */
const char *fonts_load(int32_t number, const char *bytes, size_t size);
void fonts_close(void);
const GlyphSource *fonts_source(void);
