#include "platform/images.h"
#include "platform/image_formats.h"
#include <png.h>
#include <stdlib.h>

/* By content, since a downloaded image often has the wrong extension. */
static ImageReader *reader_of(const char *bytes, size_t size) {
    return png_sig_cmp((const uint8_t *)bytes, 0, size) == 0 ? images_read_png : images_read_jpeg;
}

const char *images_measure(const char *bytes, size_t size, Pixels *image) {
    *image = (Pixels){0};
    if (size == 0) return "it is empty";
    const char *problem = reader_of(bytes, size)((const uint8_t *)bytes, size, image);
    if (image->width > MAX_IMAGE_SIDE || image->height > MAX_IMAGE_SIDE)
        return "it is larger than 8192 pixels on a side";
    return problem;
}

const char *images_decode(const char *bytes, size_t size, Pixels *image) {
    /* A small file can hold an enormous image. */
    const char *problem = images_measure(bytes, size, image);
    if (problem) return problem;
    image->stride = image->width;
    image->first = calloc((size_t)image->width * image->height, sizeof *image->first);
    if (!image->first) return "out of memory";
    problem = reader_of(bytes, size)((const uint8_t *)bytes, size, image);
    if (problem) {
        free(image->first);
        *image = (Pixels){0};
    }
    return problem;
}
