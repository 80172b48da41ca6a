#include "platform/files.h"
#include <physfs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PATH_BYTES = 16384 };

static char *mounted_game, *entered_folder;

/* The result is valid until the next call. */
static const char *locate(const char *path) {
    static char located[MAX_PATH_BYTES];
    if (!entered_folder || strncmp(path, "game", 4) != 0) return path;
    (void)snprintf(located, sizeof located, "game/%s%s", entered_folder, path + 4);
    return located;
}

void files_enter_folder(const char *name) {
    free(entered_folder);
    entered_folder = name ? strdup(name) : NULL;
}

static const char *last_error(void) { return PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()); }

const char *files_init(const char *program, const void *bundle, size_t bundle_size) {
    if (!PHYSFS_init(program)) return last_error();
    PHYSFS_permitSymbolicLinks(1);
    return PHYSFS_mountMemory(bundle, bundle_size, NULL, "runtime.zip", "runtime", 0)
               ? NULL
               : last_error();
}

void files_quit(void) {
    PHYSFS_deinit();
    free(mounted_game);
    mounted_game = NULL;
    files_enter_folder(NULL);
}

const char *files_mount_game(const char *path) {
    if (mounted_game) PHYSFS_unmount(mounted_game);
    free(mounted_game);
    mounted_game = strdup(path);
    files_enter_folder(NULL);
    return PHYSFS_mount(path, "game", 1) ? NULL : last_error();
}

static const char *read_whole(PHYSFS_File *file, char **bytes, size_t *size) {
    PHYSFS_sint64 length = PHYSFS_fileLength(file);
    if (length < 0 || length > MAX_FILE_BYTES) return "it is larger than 256 MB";
    char *buffer = malloc(length + 1);
    if (!buffer) return "out of memory";
    /* A short read is a file that shrank while an editor was saving it. */
    length = PHYSFS_readBytes(file, buffer, length);
    if (length < 0) {
        free(buffer);
        return last_error();
    }
    buffer[length] = 0;
    *bytes = buffer;
    *size = length;
    return NULL;
}

const char *files_read(const char *path, char **bytes, size_t *size) {
    PHYSFS_File *file = PHYSFS_openRead(locate(path));
    if (!file) return last_error();
    const char *problem = read_whole(file, bytes, size);
    PHYSFS_close(file);
    return problem;
}

bool files_is_folder(const char *path) {
    PHYSFS_Stat info;
    if (!PHYSFS_stat(locate(path), &info)) return false;
    if (info.filetype != PHYSFS_FILETYPE_SYMLINK) return info.filetype == PHYSFS_FILETYPE_DIRECTORY;
    /* PhysicsFS does not say what a link leads to, but only a folder has entries. */
    char **names = files_list(path);
    bool has_entries = names && *names;
    files_free_list(names);
    return has_entries;
}

char **files_list(const char *path) { return PHYSFS_enumerateFiles(locate(path)); }

void files_free_list(char **names) { PHYSFS_freeList(names); }
