/* The recording of a run. It is kept outside Lua, so that it can be saved when Lua is stuck. */
#pragma once
#include "base/memory.h"

/* Zeroed, it is stopped. */
typedef struct Journal {
    LIST_OF(char) recorded; /* the header, and then what was appended */
    size_t header_size;
    char *path; /* NULL while it is stopped */
} Journal;

/* Starts it empty. Its file will be `header`, then what was appended, compressed. */
void journal_start(Journal *journal, const char *path, const char *header);
void journal_stop(Journal *journal);
void journal_append(Journal *journal, const void *bytes, size_t size);
/* Makes the folder if need be. Another thread may call it. Returns NULL, or why it failed. */
const char *journal_save(const Journal *journal);
