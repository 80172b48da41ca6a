#define _GNU_SOURCE
#include "platform/disk.h"
#include "base/hash.h"
#include "base/memory.h"
#include "platform/clock.h"
#include "platform/files.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_WRITE_SECONDS = 3600 };

static char answer[PATH_MAX];

static const char *unless(bool succeeded) { return succeeded ? NULL : strerror(errno); }

DiskEntry disk_entry(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) return DISK_NOTHING;
    return S_ISDIR(info.st_mode) ? DISK_FOLDER : DISK_FILE;
}

const char *disk_read(const char *path, char **bytes, size_t *size) {
    struct stat info;
    if (stat(path, &info) != 0) return strerror(errno);
    if (!S_ISREG(info.st_mode)) return "it is not a file";
    if (info.st_size > 1 << 30) return "it is larger than 1 GB";
    FILE *file = fopen(path, "rb");
    if (!file) return strerror(errno);
    *bytes = malloc(info.st_size + 1);
    *size = *bytes ? fread(*bytes, 1, info.st_size, file) : 0;
    const char *problem = unless(*bytes && !ferror(file));
    fclose(file);
    if (problem) free(*bytes);
    return problem;
}

static const char *write_through(const char *path, const void *bytes, size_t size, mode_t mode) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!file) return strerror(errno);
    const char *problem = unless(fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                                 (fsync(descriptor) == 0 || errno == EINVAL));
    /* The system's own times are too coarse for a stamp to tell two quick writes apart. */
    struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}};
    clock_gettime(CLOCK_REALTIME, &times[1]);
    futimens(descriptor, times);
    fclose(file);
    return problem;
}

const char *disk_write(const char *path, const void *bytes, size_t size, bool executable) {
    /* Renaming would replace a device or a link itself. */
    struct stat info;
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode))
        return write_through(path, bytes, size, 0);
    char real[PATH_MAX], draft[PATH_MAX + 32];
    if (realpath(path, real)) path = real;
    snprintf(draft, sizeof draft, "%s.%d.part", path, (int)getpid());
    const char *problem = write_through(draft, bytes, size, executable ? 0777 : 0666);
    if (!problem) problem = unless(rename(draft, path) == 0);
    if (problem) remove(draft);
    return problem;
}

const char *disk_remove(const char *path) { return unless(unlink(path) == 0 || errno == ENOENT); }

static bool is_abandoned_draft(const char *path) {
    const char *ending = strrchr(path, '.');
    struct stat info;
    if (!ending || strcmp(ending, ".part") != 0 || stat(path, &info) != 0) return false;
    while (ending[-1] >= '0' && ending[-1] <= '9') ending--;
    pid_t writer = (pid_t)strtol(ending, NULL, 10);
    /* A process's number is given to another in time. */
    return writer <= 0 || (kill(writer, 0) != 0 && errno == ESRCH) ||
           time(NULL) - info.st_mtime > LONGEST_WRITE_SECONDS;
}

void disk_remove_drafts(const char *folder) {
    char **names = disk_list(folder), path[PATH_MAX];
    for (char **name = names; *name; name++)
        if (snprintf(path, sizeof path, "%s/%s", folder, *name) < PATH_MAX &&
            is_abandoned_draft(path))
            unlink(path);
    disk_free_list(names);
}

char **disk_list(const char *folder) {
    LIST_OF(char *) names = {0};
    DIR *listing = opendir(folder);
    for (struct dirent *entry; listing && (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            LIST_PUSH(names, strdup(entry->d_name));
    if (listing) closedir(listing);
    LIST_PUSH(names, NULL);
    return names.items;
}

void disk_free_list(char **names) {
    for (char **name = names; *name; name++) free(*name);
    memory_free(names);
}

int disk_lock(const char *folder, double seconds) {
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    double deadline = clock_seconds() + seconds;
    while (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK || clock_seconds() >= deadline) {
            close(lock);
            return -1;
        }
        clock_sleep(1e-4);
    }
    return lock;
}

void disk_unlock(int lock) {
    if (lock >= 0) close(lock);
}

const char *disk_make_folder(const char *path) {
    char partial[PATH_MAX];
    if (snprintf(partial, sizeof partial, "%s/", path) >= PATH_MAX) return strerror(ENAMETOOLONG);
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        /* Another process may be making it too. */
        int failure = mkdir(partial, 0777) == 0 ? 0 : errno;
        if (failure && disk_entry(partial) != DISK_FOLDER) return strerror(failure);
        *slash = '/';
    }
    return NULL;
}

const char *disk_absolute(const char *path) { return realpath(path, answer); }

const char *disk_executable(void) { return disk_absolute("/proc/self/exe"); }

const char *disk_home(void) {
    const char *home = getenv("HOME");
    return home ? disk_absolute(home) : NULL;
}

const char *disk_data_folder(void) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && *data)
        snprintf(answer, sizeof answer, "%s/throng", data);
    else if (home && *home)
        snprintf(answer, sizeof answer, "%s/.local/share/throng", home);
    else
        return NULL;
    return answer;
}

static uint64_t stamp_of(const struct stat *info) {
    int64_t facts[] = {(int64_t)info->st_ino, info->st_size,        info->st_mtim.tv_sec,
                       info->st_mtim.tv_nsec, info->st_ctim.tv_sec, info->st_ctim.tv_nsec};
    return hash_bytes(facts, sizeof facts, 0);
}

static double as_number(uint64_t stamp) { return (double)(stamp >> 11); }

double disk_stamp(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 ? as_number(stamp_of(&info)) : 0;
}

static uint64_t folder_stamp(int parent, const char *name, int depth, int *files_left) {
    int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!folder) return 0;
    uint64_t sum = 0;
    for (struct dirent *entry; (*files_left)-- > 0 && (entry = readdir(folder));) {
        struct stat info;
        if (entry->d_name[0] == '.' || fstatat(descriptor, entry->d_name, &info, 0) != 0) continue;
        uint64_t content = S_ISDIR(info.st_mode) && depth < MAX_FOLDER_DEPTH
                               ? folder_stamp(descriptor, entry->d_name, depth + 1, files_left)
                               : stamp_of(&info);
        sum += hash_bytes(entry->d_name, strlen(entry->d_name), content);
    }
    closedir(folder);
    return sum;
}

double disk_folder_stamp(const char *path) {
    int files_left = MAX_GAME_FILES;
    return as_number(folder_stamp(AT_FDCWD, path, 0, &files_left));
}
