#include "platform/journal.h"
#include "base/compress.h"
#include "base/memory.h"
#include "platform/disk.h"
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef LIST_OF(char) Bytes;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Bytes recorded;
static size_t header_size;
static char *file_path;

static void append(Bytes *to, const void *bytes, size_t size) {
    to->items = memory_grow(to->items, &to->capacity, to->count + (int64_t)size + 1, 1);
    memcpy(to->items + to->count, bytes, size);
    to->count += (int32_t)size;
}

void journal_stop(void) {
    pthread_mutex_lock(&lock);
    memory_free(recorded.items);
    free(file_path);
    recorded = (Bytes){0};
    file_path = NULL;
    pthread_mutex_unlock(&lock);
}

void journal_start(const char *path, const char *header) {
    journal_stop();
    file_path = strdup(path);
    header_size = strlen(header);
    journal_append(header, header_size);
}

void journal_append(const void *bytes, size_t size) {
    pthread_mutex_lock(&lock);
    append(&recorded, bytes, size);
    pthread_mutex_unlock(&lock);
}

const char *journal_bytes(void) { return recorded.items; }

double journal_size(void) { return recorded.count; }

const char *journal_path(void) { return file_path; }

static const char *make_parent_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    char *folder = slash && slash > path ? strndup(path, slash - path) : NULL;
    const char *problem = folder ? disk_make_folder(folder) : NULL;
    free(folder);
    return problem;
}

const char *journal_save(void) {
    Bytes file = {0};
    size_t size;
    pthread_mutex_lock(&lock);
    char *packed =
        compress_bytes(recorded.items + header_size, recorded.count - header_size, &size);
    append(&file, recorded.items, header_size);
    pthread_mutex_unlock(&lock);
    const char *problem = packed ? make_parent_folder(file_path) : "out of memory";
    if (!problem) {
        append(&file, packed, size);
        problem = disk_write(file_path, file.items, file.count, false);
    }
    memory_free(packed);
    memory_free(file.items);
    return problem;
}
