/* Standard output and standard error. A game's text may hold codes that a terminal would obey, so
 * every control code but a newline or a tab is written out as an escape, such as \u001b. */
#pragma once
#include <stddef.h>

void terminal_print(const char *text, size_t size);
void terminal_complain(const char *text, size_t size);
/* Writes the parts, up to a NULL, as one line on standard error. */
void terminal_complain_line(const char *const *parts);
