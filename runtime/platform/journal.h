/* The recording of a run. It is kept outside Lua, so that it can be saved when Lua is stuck. */
#pragma once
#include <stddef.h>

/* Starts an empty one. Its file will be `header`, then what was appended, compressed. */
void journal_start(const char *path, const char *header);
void journal_stop(void);
void journal_append(const void *bytes, size_t size);
/* The header and what was appended. Valid until the next change. */
const char *journal_bytes(void);
double journal_size(void);
/* Makes the folder if need be. Returns NULL, or why it failed. */
const char *journal_save(void);
/* NULL unless one is started. */
const char *journal_path(void);
