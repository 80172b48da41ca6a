/* Real paths, for the runtime's own use; games never reach these. A function that returns a string
 * returns NULL, or why it failed. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef enum DiskEntry { DISK_NOTHING, DISK_FILE, DISK_FOLDER } DiskEntry;

DiskEntry disk_entry(const char *path);
/* The caller frees `*bytes` with memory_free. */
const char *disk_read(const char *path, char **bytes, size_t *size);
/* Leaves the old content or the new, whole, wherever the process or the machine stops. */
const char *disk_write(const char *path, const void *bytes, size_t size, bool executable);
/* A file that is not there is no failure. */
const char *disk_remove(const char *path);
/* Removes what disk_write left in a folder when its process was killed. */
void disk_remove_drafts(const char *folder);
/* Makes its parents too. */
const char *disk_make_folder(const char *path);

/* The names in a folder, ending with NULL. The caller frees them with disk_free_list. */
char **disk_list(const char *folder);
void disk_free_list(char **names);

/* Keeps out other processes that lock the folder, until disk_unlock or the end of this one. Returns
 * a number below 0 if it has not got the lock in `seconds`; disk_unlock takes that too. */
int disk_lock(const char *folder, double seconds);
void disk_unlock(int lock);

/* These give text that is valid until the next call of any of them, or NULL. */
const char *disk_absolute(const char *path);
const char *disk_executable(void);
const char *disk_home(void);
/* Where the user's data for all games goes. It may not exist yet. */
const char *disk_data_folder(void);

/* Changes whenever the file does. 0 if there is none. */
double disk_stamp(const char *path);
/* Changes whenever anything below the folder does, hidden files aside. */
double disk_folder_stamp(const char *path);
