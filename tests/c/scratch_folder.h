/* A folder of a test's own. Include this first, for nftw. Each function returns 0 on success. */
#pragma once
#define _GNU_SOURCE
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

/* `path` holds PATH_MAX bytes. */
static inline int scratch_make(char *path) {
    const char *parent = getenv("TMPDIR");
    snprintf(path, PATH_MAX, "%s/throng-XXXXXX", parent && *parent ? parent : P_tmpdir);
    return mkdtemp(path) == NULL;
}

static inline int scratch_remove_entry(const char *path, const struct stat *info, int type,
                                       struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static inline int scratch_remove(const char *path) {
    return nftw(path, scratch_remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
