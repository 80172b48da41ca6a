#include "platform/image_formats.h"
#include "platform/images.h"
#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

typedef struct Unread {
    const uint8_t *bytes;
    size_t size;
} Unread;

static char problem[256];

static void fail(png_struct *png, const char *message) {
    (void)snprintf(problem, sizeof problem, "%s", message);
    png_longjmp(png, 1);
}

static void ignore(png_struct *png, const char *warning) {
    (void)png;
    (void)warning;
}

static void take_bytes(png_struct *png, uint8_t *into, size_t count) {
    Unread *unread = png_get_io_ptr(png);
    if (count > unread->size) png_error(png, "it is cut short");
    memcpy(into, unread->bytes, count);
    *unread = (Unread){unread->bytes + count, unread->size - count};
}

static void read_rows(png_struct *png, png_info *info, const Pixels *image) {
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int row = 0; row < image->height; row++)
            png_read_row(png, (uint8_t *)&image->first[(size_t)row * image->stride], NULL);
}

static const char *try_reading(png_struct *png, png_info *info, Pixels *image) {
    if (setjmp(png_jmpbuf(png))) return problem;
    /* A header that claims too much is refused by the caller, for that and no other reason. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    if (!image->first) png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    /* Skips text, gamma and colour profiles: pixels are drawn as they are stored. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    image->width = png_get_image_width(png, info);
    image->height = png_get_image_height(png, info);
    if (image->first) read_rows(png, info, image);
    return NULL;
}

const char *images_read_png(const uint8_t *bytes, size_t size, Pixels *image) {
    png_struct *png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, fail, ignore);
    png_info *info = png_create_info_struct(png);
    Unread unread = {bytes, size};
    png_set_read_fn(png, &unread, take_bytes);
    const char *result = info ? try_reading(png, info, image) : "out of memory";
    png_destroy_read_struct(&png, &info, NULL);
    return result;
}

static const char *try_writing(png_struct *png, png_info *info, const Pixels *image) {
    if (setjmp(png_jmpbuf(png))) return problem;
    png_set_IHDR(png, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int row = 0; row < image->height; row++)
        png_write_row(png, (const uint8_t *)&image->first[(size_t)row * image->stride]);
    png_write_end(png, info);
    return NULL;
}

const char *images_save_png(const Pixels *image, const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) return strerror(errno);
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail, ignore);
    png_info *info = png_create_info_struct(png);
    png_init_io(png, file);
    const char *result = info ? try_writing(png, info, image) : "out of memory";
    png_destroy_write_struct(&png, &info);
    return fclose(file) == 0 ? result : strerror(errno);
}
