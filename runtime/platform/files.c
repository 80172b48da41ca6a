#include "platform/files.h"
#include "base/memory.h"
#include "platform/disk.h"
#include <physfs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PATH_BYTES = 16384 };

static const char GAME[] = "game";
static char *mounted_game, *entered_folder;
static bool game_is_folder;

static bool is_in_game(const char *path) { return strncmp(path, GAME, strlen(GAME)) == 0; }

/* The result is valid until the next call. */
static const char *locate(const char *path) {
    static char located[MAX_PATH_BYTES];
    if (!entered_folder || !is_in_game(path)) return path;
    (void)snprintf(located, sizeof located, "%s/%s%s", GAME, entered_folder, path + strlen(GAME));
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
    game_is_folder = disk_entry(path) == DISK_FOLDER;
    return PHYSFS_mount(path, GAME, 1) ? NULL : last_error();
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

/* PhysicsFS does not look through a link to a folder, so a game's folder is listed directly.
 * NULL for what is in a zip. The result is valid until the next call. */
static const char *on_disk(const char *path) {
    static char real[MAX_PATH_BYTES];
    if (!game_is_folder || !is_in_game(path)) return NULL;
    (void)snprintf(real, sizeof real, "%s%s", mounted_game, path + strlen(GAME));
    return real;
}

bool files_is_folder(const char *path) {
    if (on_disk(path)) return disk_entry(on_disk(path)) == DISK_FOLDER;
    PHYSFS_Stat info;
    return PHYSFS_stat(locate(path), &info) && info.filetype == PHYSFS_FILETYPE_DIRECTORY;
}

typedef LIST_OF(char *) Names;

static PHYSFS_EnumerateCallbackResult add_name(void *list, const char *folder, const char *name) {
    (void)folder;
    Names *names = list;
    LIST_PUSH(*names, strdup(name));
    return PHYSFS_ENUM_OK;
}

char **files_list(const char *path) {
    if (on_disk(path)) return disk_list(on_disk(path));
    Names names = {0};
    PHYSFS_enumerate(locate(path), add_name, &names);
    LIST_PUSH(names, NULL);
    return names.items;
}
