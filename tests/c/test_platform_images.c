#include "platform/images.h"
#include <SDL.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <jpeglib.h>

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

/* One row of pixels, stored without compression. `clear` is the tRNS chunk. */
static File png_with(uint32_t width, uint8_t depth, uint8_t type, const char *row, uint8_t size,
                     const char *clear, size_t clear_size) {
    File file = {0}, header = {0}, data = {0};
    put(&file, "\x89PNG\r\n\x1a\n", 8);
    put_number(&header, width);
    put_number(&header, 1);
    put(&header, (uint8_t[]){depth, type, 0, 0, 0}, 5);
    put_chunk(&file, "IHDR", header.bytes, header.size);
    if (type == PALETTED) put_chunk(&file, "PLTE", "\x00\x00\x00\x10\x20\x30", 6);
    if (clear_size) put_chunk(&file, "tRNS", clear, clear_size);
    put(&data, (uint8_t[]){0x78, 1, 1, size + 1, 0, ~(size + 1), 0xff, 0}, 8);
    put(&data, row, size);
    uint32_t low = 1, high = 1;
    for (int index = 0; index < size; index++) high += low += (uint8_t)row[index];
    put_number(&data, high << 16 | low);
    put_chunk(&file, "IDAT", data.bytes, data.size);
    put_chunk(&file, "IEND", "", 0);
    return file;
}

static File png(uint32_t width, uint8_t depth, uint8_t type, const char *row, uint8_t size) {
    return png_with(width, depth, type, row, size, "\x00", type == PALETTED);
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

static void a_transparent_colour_is_clear_at_every_depth(void **state) {
    (void)state;
    expect_pixels(png_with(2, 1, GREY, "\x40", 1, "\0\1", 2), 0x000000ff, 0xffffff00);
    expect_pixels(png_with(2, 2, GREY, "\x60", 1, "\0\2", 2), 0x555555ff, 0xaaaaaa00);
    expect_pixels(png_with(2, 4, GREY, "\x3c", 1, "\0\3", 2), 0x33333300, 0xccccccff);
    expect_pixels(png_with(2, 8, GREY, "ab", 2, "\0b", 2), 0x616161ff, 0x62626200);
    expect_pixels(png_with(2, 16, GREY, "abac", 4, "ac", 2), 0x616161ff, 0x61616100);
    expect_pixels(png_with(2, 8, RGB, "abcabd", 6, "\0a\0b\0c", 6), 0x61626300, 0x616264ff);
    expect_pixels(png_with(2, 16, RGB, "aabbccaabbcd", 12, "aabbcc", 6), 0x61626300, 0x616263ff);
    expect_pixels(png_with(2, 4, PALETTED, "\x10", 1, "\xff\x80", 2), 0x10203080, 0x000000ff);
}

enum { JPEG_SIDE = 16 };

/* A square of one colour. It is progressive if it has more than one scan. */
static File jpeg(J_COLOR_SPACE given, J_COLOR_SPACE stored, const uint8_t *colour, int scans) {
    File file = {0};
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct writer = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&writer);
    unsigned long size = sizeof file.bytes;
    uint8_t *bytes = (uint8_t *)file.bytes, row[4 * JPEG_SIDE];
    jpeg_mem_dest(&writer, &bytes, &size);
    int channels = given == JCS_CMYK ? 4 : given == JCS_RGB ? 3 : 1;
    writer.image_width = writer.image_height = JPEG_SIDE;
    writer.input_components = channels;
    writer.in_color_space = given;
    jpeg_set_defaults(&writer);
    jpeg_set_colorspace(&writer, stored);
    jpeg_set_quality(&writer, 100, TRUE);
    jpeg_scan_info script[128];
    for (int scan = 0; scan < scans; scan++)
        script[scan] = (jpeg_scan_info){1, {0}, scan % 64, scan % 64, scan / 64, scan < 64};
    if (scans > 1) {
        writer.scan_info = script;
        writer.num_scans = scans;
    }
    jpeg_start_compress(&writer, TRUE);
    for (int index = 0; index < channels * JPEG_SIDE; index++)
        row[index] = colour[index % channels];
    for (int line = 0; line < JPEG_SIDE; line++)
        jpeg_write_scanlines(&writer, &(uint8_t *){row}, 1);
    jpeg_finish_compress(&writer);
    jpeg_destroy_compress(&writer);
    file.size = size;
    return file;
}

static void expect_colour(File file, int red, int green, int blue) {
    Pixels image;
    assert_null(images_decode(file.bytes, file.size, &image));
    const uint8_t *last = (uint8_t *)&image.first[JPEG_SIDE * image.stride - 1];
    assert_in_range(last[0], red - 2, red + 2);
    assert_in_range(last[1], green - 2, green + 2);
    assert_in_range(last[2], blue - 2, blue + 2);
    assert_int_equal(last[3], 255);
    memory_free(image.first);
}

static void every_kind_of_jpeg_gives_its_colours(void **state) {
    (void)state;
    const uint8_t colour[] = {200, 100, 50, 128};
    expect_colour(jpeg(JCS_RGB, JCS_YCbCr, colour, 1), 200, 100, 50);
    expect_colour(jpeg(JCS_RGB, JCS_RGB, colour, 1), 200, 100, 50);
    expect_colour(jpeg(JCS_GRAYSCALE, JCS_GRAYSCALE, colour, 100), 200, 200, 200);
    expect_colour(jpeg(JCS_CMYK, JCS_CMYK, colour, 1), 100, 50, 25);
    expect_colour(jpeg(JCS_CMYK, JCS_YCCK, colour, 1), 100, 50, 25);
}

static void expect_refusal(File file, const char *why) {
    Pixels image;
    const char *problem = images_decode(file.bytes, file.size, &image);
    assert_non_null(problem);
    assert_non_null(strstr(problem, why));
    assert_null(image.first);
}

static void a_jpeg_needs_its_pixels_but_not_its_last_marker(void **state) {
    (void)state;
    const uint8_t colour[] = {200, 100, 50};
    File file = jpeg(JCS_RGB, JCS_YCbCr, colour, 1);
    file.size -= 2;
    expect_colour(file, 200, 100, 50);
    file.size -= 4;
    expect_refusal(file, "cut short");
    expect_refusal(jpeg(JCS_GRAYSCALE, JCS_GRAYSCALE, colour, 101), "100 progressive scans");
}

static void a_size_comes_from_the_header_alone(void **state) {
    (void)state;
    Pixels image;
    File file = png(MAX_IMAGE_SIDE, 8, RGB, "abc", 3);
    assert_null(images_measure(file.bytes, file.size, &image));
    assert_true(image.width == MAX_IMAGE_SIDE && image.height == 1 && !image.first);
}

static void damaged_and_oversized_files_are_refused(void **state) {
    (void)state;
    Pixels image;
    File file = png(2, 8, RGB, "abcdef", 6);
    for (size_t size = 0; size < 50; size += 7)
        assert_non_null(images_decode(file.bytes, size, &image));
    expect_refusal(png(MAX_IMAGE_SIDE + 1, 8, RGB, "abcdef", 6), "8192");
    expect_refusal(png(INT32_MAX, 8, RGB, "abcdef", 6), "8192");
    expect_refusal((File){"GIF89a\xff\xff\xff\xff", 10}, "not really a PNG or JPEG");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_gives_its_colours),
        cmocka_unit_test(a_transparent_colour_is_clear_at_every_depth),
        cmocka_unit_test(every_kind_of_jpeg_gives_its_colours),
        cmocka_unit_test(a_jpeg_needs_its_pixels_but_not_its_last_marker),
        cmocka_unit_test(a_size_comes_from_the_header_alone),
        cmocka_unit_test(damaged_and_oversized_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
