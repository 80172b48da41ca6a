#include "platform/images.h"
#include <SDL_image.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { GREY = 0, RGB = 2, PALETTED = 3, GREY_ALPHA = 4, RGBA = 6 };

typedef struct File {
    char bytes[4096];
    size_t size;
} File;

static void put(File *file, const void *bytes, size_t size) {
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void put_number(File *file, uint32_t number) {
    put(file, &(uint32_t){SDL_SwapBE32(number)}, 4);
}

static void put_chunk(File *file, const char *type, const void *bytes, size_t size) {
    put_number(file, size);
    put(file, type, 4);
    put(file, bytes, size);
    put_number(file, SDL_crc32(0, file->bytes + file->size - size - 4, size + 4));
}

/* One row of pixels, stored without compression. */
static File png(uint32_t width, uint8_t depth, uint8_t type, const char *row, uint8_t size) {
    File file = {0}, header = {0}, data = {0};
    put(&file, "\x89PNG\r\n\x1a\n", 8);
    put_number(&header, width);
    put_number(&header, 1);
    put(&header, (uint8_t[]){depth, type, 0, 0, 0}, 5);
    put_chunk(&file, "IHDR", header.bytes, header.size);
    if (type == PALETTED) {
        put_chunk(&file, "PLTE", "\x00\x00\x00\x10\x20\x30", 6);
        put_chunk(&file, "tRNS", "\x00", 1);
    }
    put(&data, (uint8_t[]){0x78, 1, 1, size + 1, 0, ~(size + 1), 0xff, 0}, 8);
    put(&data, row, size);
    uint32_t low = 1, high = 1;
    for (int index = 0; index < size; index++) high += low += (uint8_t)row[index];
    put_number(&data, high << 16 | low);
    put_chunk(&file, "IDAT", data.bytes, data.size);
    put_chunk(&file, "IEND", "", 0);
    return file;
}

static void expect_pixels(File file, uint32_t first, uint32_t second) {
    Pixels image;
    assert_null(images_decode(file.bytes, file.size, &image));
    assert_int_equal(image.width, 2);
    assert_int_equal(SDL_SwapBE32(image.first[0]), first);
    assert_int_equal(SDL_SwapBE32(image.first[1]), second);
    memory_free(image.first);
}

static void every_kind_of_png_gives_its_colours(void **state) {
    (void)state;
    expect_pixels(png(2, 8, PALETTED, "\x01\x00", 2), 0x102030ff, 0x00000000);
    expect_pixels(png(2, 1, PALETTED, "\x40", 1), 0x00000000, 0x102030ff);
    expect_pixels(png(2, 8, GREY, "\x40\xff", 2), 0x404040ff, 0xffffffff);
    expect_pixels(png(2, 1, GREY, "\x40", 1), 0x000000ff, 0xffffffff);
    expect_pixels(png(2, 16, GREY, "\x40\x40\xff\xff", 4), 0x404040ff, 0xffffffff);
    expect_pixels(png(2, 8, GREY_ALPHA, "\x40\x80\xff\xff", 4), 0x40404080, 0xffffffff);
    expect_pixels(png(2, 8, RGB, "abcdef", 6), 0x616263ff, 0x646566ff);
    expect_pixels(png(2, 16, RGBA, "aabbccddeeffgghh", 16), 0x61626364, 0x65666768);
}

static void a_jpeg_gives_its_colours(void **state) {
    (void)state;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 9, 7, 24, SDL_PIXELFORMAT_RGB24);
    SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 200, 100, 50));
    File file = {0};
    assert_int_equal(IMG_SaveJPG_RW(surface, SDL_RWFromMem(file.bytes, sizeof file.bytes), 1, 95),
                     0);
    SDL_FreeSurface(surface);
    Pixels image;
    assert_null(images_decode(file.bytes, sizeof file.bytes, &image));
    const uint8_t *last = (uint8_t *)&image.first[6 * image.stride + 8];
    assert_in_range(last[0], 196, 204);
    assert_in_range(last[2], 46, 54);
    assert_int_equal(last[3], 255);
    memory_free(image.first);
}

static void damaged_and_oversized_files_are_refused(void **state) {
    (void)state;
    Pixels image;
    File file = png(2, 8, RGB, "abcdef", 6);
    for (size_t size = 0; size < 50; size += 7)
        assert_non_null(images_decode(file.bytes, size, &image));
    file = png(MAX_IMAGE_SIDE + 1, 8, RGB, "abcdef", 6);
    assert_non_null(strstr(images_decode(file.bytes, file.size, &image), "8192"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_gives_its_colours),
        cmocka_unit_test(a_jpeg_gives_its_colours),
        cmocka_unit_test(damaged_and_oversized_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
