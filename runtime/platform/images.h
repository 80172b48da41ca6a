/* A function that returns a string returns NULL, or why it failed, valid until the next call. */
#pragma once
#include "view/atlas.h"

/* Reads a PNG or JPEG file. The caller frees `image->first` with memory_free. */
const char *images_decode(const char *bytes, size_t size, Pixels *image);
/* The same, but it reads only the header, and leaves `image->first` NULL. */
const char *images_measure(const char *bytes, size_t size, Pixels *image);
/* Leaves out the alpha. */
const char *images_save_png(const Pixels *image, const char *path);
