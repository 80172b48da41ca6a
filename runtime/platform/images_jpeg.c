#include "platform/image_formats.h"
#include <setjmp.h>
#include <stdio.h>

/* These need stdio.h first, and then this order. */
#include <jpeglib.h>

#include <jerror.h>

/* Encoders write about ten. Each is a pass over the whole image, and can be a few bytes long. */
enum { MAX_SCANS = 100 };

typedef struct Decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
} Decoder;

static char problem[JMSG_LENGTH_MAX];

static void refuse(j_common_ptr jpeg, const char *why) {
    (void)snprintf(problem, sizeof problem, "%s", why);
    longjmp(((Decoder *)jpeg)->escape, 1);
}

static void fail(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    bool is_other_format = jpeg->err->msg_code == JERR_NO_SOI;
    refuse(jpeg, is_other_format ? "it is not really a PNG or JPEG; export it as one" : message);
}

/* libjpeg only warns of missing pixels. Its other warnings are about harmless oddities. */
static void warn(j_common_ptr jpeg, int level) {
    (void)level;
    if (jpeg->err->msg_code == JWRN_HIT_MARKER) refuse(jpeg, "it is cut short");
}

static void limit_scans(j_common_ptr jpeg) {
    if (((Decoder *)jpeg)->jpeg.input_scan_number > MAX_SCANS)
        refuse(jpeg, "it has more than 100 progressive scans");
}

/* Files hold each ink inverted, as Photoshop writes it: 255 is none. */
static void inks_to_colours(uint8_t *pixel, int count) {
    for (; count > 0; count--, pixel += 4) {
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (pixel[channel] * pixel[3] + 127) / 255;
        pixel[3] = 255;
    }
}

static void read_rows(struct jpeg_decompress_struct *jpeg, const Pixels *image) {
    bool has_inks = jpeg->out_color_space == JCS_CMYK;
    if (!has_inks) jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    for (int row = 0; row < image->height; row++) {
        uint8_t *pixels = (uint8_t *)&image->first[(size_t)row * image->stride];
        jpeg_read_scanlines(jpeg, &pixels, 1);
        if (has_inks) inks_to_colours(pixels, image->width);
    }
}

static const char *try_reading(Decoder *decoder, const uint8_t *bytes, size_t size, Pixels *image) {
    if (setjmp(decoder->escape)) return problem;
    jpeg_create_decompress(&decoder->jpeg);
    decoder->jpeg.progress = &decoder->progress;
    jpeg_mem_src(&decoder->jpeg, bytes, size);
    jpeg_read_header(&decoder->jpeg, TRUE);
    image->width = decoder->jpeg.image_width;
    image->height = decoder->jpeg.image_height;
    if (image->first) read_rows(&decoder->jpeg, image);
    return NULL;
}

const char *images_read_jpeg(const uint8_t *bytes, size_t size, Pixels *image) {
    Decoder decoder = {.progress.progress_monitor = limit_scans};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = fail;
    decoder.errors.emit_message = warn;
    const char *result = try_reading(&decoder, bytes, size, image);
    jpeg_destroy_decompress(&decoder.jpeg);
    return result;
}
