/* The decoders behind images.h. Each sets the size of `image` from the file's header, and fills
 * `image->first`, which is as large as that, unless it is NULL. It returns NULL, or why it failed.
 */
#pragma once
#include "view/atlas.h"

typedef const char *ImageReader(const uint8_t *bytes, size_t size, Pixels *image);

ImageReader images_read_png, images_read_jpeg;
