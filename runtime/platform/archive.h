/* Writes zips. */
#pragma once
#include <stddef.h>

typedef struct ArchiveFile {
    const char *path, *bytes;
    size_t size;
} ArchiveFile;

/* Returns NULL, or why it failed. The caller frees `*bytes` with memory_free. The same files
 * always give the same zip. */
const char *archive_zip(const ArchiveFile *files, size_t count, char **bytes, size_t *size);
