/* A function that returns a string returns NULL, or why it failed. */
#pragma once
#include "view/atlas.h"

/* Reads a PNG or JPEG file. The caller frees `image->first` with memory_free. */
const char *images_decode(const char *bytes, size_t size, Pixels *image);
const char *images_save_png(const Pixels *image, const char *path);
