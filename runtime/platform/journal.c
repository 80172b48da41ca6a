#include "platform/journal.h"
#include "base/compress.h"
#include "base/memory.h"
#include "platform/disk.h"
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void journal_stop(Journal *journal) {
    pthread_mutex_lock(&lock);
    memory_free(journal->recorded.items);
    free(journal->path);
    *journal = (Journal){0};
    pthread_mutex_unlock(&lock);
}

void journal_start(Journal *journal, const char *path, const char *header) {
    journal_stop(journal);
    journal->path = strdup(path);
    journal->header_size = strlen(header);
    journal_append(journal, header, journal->header_size);
}

void journal_append(Journal *journal, const void *bytes, size_t size) {
    pthread_mutex_lock(&lock);
    LIST_RESERVE(journal->recorded, (int64_t)size + 1);
    memcpy(journal->recorded.items + journal->recorded.count, bytes, size);
    journal->recorded.count += (int32_t)size;
    pthread_mutex_unlock(&lock);
}

static const char *make_parent_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    char *folder = slash && slash > path ? strndup(path, slash - path) : NULL;
    const char *problem = folder ? disk_make_folder(folder) : NULL;
    free(folder);
    return problem;
}

const char *journal_save(const Journal *journal) {
    size_t header_size = journal->header_size, size;
    pthread_mutex_lock(&lock);
    char *packed = compress_bytes(journal->recorded.items + header_size,
                                  journal->recorded.count - header_size, &size);
    char *file = packed ? malloc(header_size + size) : NULL;
    if (file) memcpy(file, journal->recorded.items, header_size);
    pthread_mutex_unlock(&lock);
    const char *problem = file ? make_parent_folder(journal->path) : "out of memory";
    if (!problem) {
        memcpy(file + header_size, packed, size);
        problem = disk_write(journal->path, file, header_size + size, false);
    }
    memory_free(packed);
    free(file);
    return problem;
}
