/* The files that scripts can read: the runtime's own under "runtime/", and one game under "game/".
 * A function that returns a string returns NULL, or why it failed. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

enum { MAX_FILE_BYTES = 256 << 20, MAX_FOLDER_DEPTH = 32, MAX_GAME_FILES = 100000 };

const char *files_init(const char *program, const void *bundle, size_t bundle_size);
void files_quit(void);
/* `path` is a folder, a zip, or a file with a zip at its end. It replaces the previous game. */
const char *files_mount_game(const char *path);
/* Makes one of a zip's top folders the game, until the next mount. */
void files_enter_folder(const char *name);

/* The caller frees `*bytes` with memory_free. They are followed by a zero byte. */
const char *files_read(const char *path, char **bytes, size_t *size);
bool files_is_folder(const char *path);
/* As disk_list. */
char **files_list(const char *path);
