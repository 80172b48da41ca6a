#include "platform/images.h"
#include "platform/quiet.h"
#include <SDL.h>
#include <SDL_image.h>
#include <stdlib.h>
#include <string.h>

static const char TOO_LARGE[] = "it is larger than 8192 pixels on a side";

/* A small PNG file can hold an enormous image, so its header is checked before it is decoded. */
static bool is_oversized_png(const char *bytes, size_t size) {
    uint32_t sides[2];
    if (size < 24 || memcmp(bytes + 12, "IHDR", 4) != 0) return false;
    memcpy(sides, bytes + 16, sizeof sides);
    return SDL_SwapBE32(sides[0]) > MAX_IMAGE_SIDE || SDL_SwapBE32(sides[1]) > MAX_IMAGE_SIDE;
}

/* So can a JPEG file, whose size is in the segment that starts its frame. */
static bool is_oversized_jpeg(const uint8_t *bytes, size_t size) {
    if (size < 2 || bytes[0] != 0xff || bytes[1] != 0xd8) return false;
    for (size_t at = 2; at + 9 <= size && bytes[at] == 0xff;) {
        int marker = bytes[at + 1];
        if (marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc)
            return (bytes[at + 5] << 8 | bytes[at + 6]) > MAX_IMAGE_SIDE ||
                   (bytes[at + 7] << 8 | bytes[at + 8]) > MAX_IMAGE_SIDE;
        at += marker == 0xff ? 1 : 2 + (bytes[at + 2] << 8 | bytes[at + 3]);
    }
    return false;
}

const char *images_decode(const char *bytes, size_t size, Pixels *image) {
    if (size == 0) return "it is empty";
    if (is_oversized_png(bytes, size) || is_oversized_jpeg((const uint8_t *)bytes, size))
        return TOO_LARGE;
    int saved = quiet_begin();
    SDL_Surface *decoded = IMG_Load_RW(SDL_RWFromConstMem(bytes, (int)size), 1);
    quiet_end(saved);
    if (!decoded) return SDL_GetError();
    bool fits = decoded->w <= MAX_IMAGE_SIDE && decoded->h <= MAX_IMAGE_SIDE;
    SDL_Surface *plain = fits ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    SDL_FreeSurface(decoded);
    if (!plain) return fits ? SDL_GetError() : TOO_LARGE;
    size_t length = (size_t)plain->pitch * plain->h;
    *image = (Pixels){malloc(length), plain->w, plain->h, plain->pitch / 4};
    if (image->first) memcpy(image->first, plain->pixels, length);
    SDL_FreeSurface(plain);
    return image->first ? NULL : "out of memory";
}

const char *images_save_png(const Pixels *image, const char *path) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        image->first, image->width, image->height, 32, image->stride * 4, SDL_PIXELFORMAT_BGR888);
    bool saved = surface && IMG_SavePNG(surface, path) == 0;
    SDL_FreeSurface(surface);
    return saved ? NULL : SDL_GetError();
}
