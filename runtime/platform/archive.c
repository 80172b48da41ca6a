#include "platform/archive.h"
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <zip.h>

enum { FIRST_DOS_DATE = 1 << 5 | 1 };

static bool add_file(zip_t *zip, const ArchiveFile *file) {
    zip_source_t *source = zip_source_buffer(zip, file->bytes, file->size, 0);
    zip_int64_t index = source ? zip_file_add(zip, file->path, source, ZIP_FL_ENC_GUESS) : -1;
    if (index < 0) zip_source_free(source);
    return index >= 0 && zip_file_set_dostime(zip, index, 0, FIRST_DOS_DATE, 0) == 0;
}

static const char *fill(zip_source_t *buffer, const ArchiveFile *files, size_t count) {
    static char problem[256];
    zip_t *zip = zip_open_from_source(buffer, ZIP_TRUNCATE, NULL);
    if (!zip) return "out of memory";
    /* The archive owns the buffer now, and would free it on closing. */
    zip_source_keep(buffer);
    size_t added = 0;
    while (added < count && add_file(zip, &files[added])) added++;
    if (added == count && zip_close(zip) == 0) return NULL;
    snprintf(problem, sizeof problem, "%s", zip_strerror(zip));
    zip_discard(zip);
    return problem;
}

static const char *copy_out(zip_source_t *buffer, char **bytes, size_t *size) {
    zip_stat_t facts;
    if (zip_source_stat(buffer, &facts) != 0 || zip_source_open(buffer) != 0)
        return "the zip cannot be read back";
    *bytes = malloc(facts.size);
    *size = *bytes ? zip_source_read(buffer, *bytes, facts.size) : 0;
    zip_source_close(buffer);
    return *bytes ? NULL : "out of memory";
}

const char *archive_zip(const ArchiveFile *files, size_t count, char **bytes, size_t *size) {
    zip_source_t *buffer = zip_source_buffer_create(NULL, 0, 0, NULL);
    if (!buffer) return "out of memory";
    const char *problem = fill(buffer, files, count);
    if (!problem) problem = copy_out(buffer, bytes, size);
    zip_source_free(buffer);
    return problem;
}
