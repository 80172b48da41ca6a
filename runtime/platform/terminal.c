#include "platform/terminal.h"
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static bool is_high_control(uint8_t byte) { return byte >= 0x80 && byte < 0xa0; }

/* The bytes of the UTF-8 character that starts here, or 1 if none does. */
static size_t character_size(const uint8_t *at, const uint8_t *end) {
    size_t size = *at > 0xf4 ? 1 : *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : *at >= 0xc2 ? 2 : 1;
    for (size_t next = 1; next < size; next++)
        if (at + next == end || at[next] >> 6 != 2) return 1;
    return size;
}

static bool is_control(const uint8_t *at, size_t size) {
    if (size > 1) return at[0] == 0xc2 && is_high_control(at[1]);
    return (*at < ' ' && *at != '\n' && *at != '\t') || *at == 0x7f || is_high_control(*at);
}

static void write_plainly(FILE *stream, const char *text, size_t count) {
    const uint8_t *plain = (const uint8_t *)text, *end = plain + count;
    size_t size;
    for (const uint8_t *at = plain; at < end; at += size) {
        size = character_size(at, end);
        if (!is_control(at, size)) continue;
        fwrite(plain, 1, at - plain, stream);
        plain = at + size;
        bool is_of_crlf = *at == '\r' && plain < end && *plain == '\n';
        if (!is_of_crlf) fprintf(stream, "\\u%04x", plain[-1]);
    }
    fwrite(plain, 1, end - plain, stream);
}

void terminal_print(const char *text, size_t size) { write_plainly(stdout, text, size); }

void terminal_complain(const char *text, size_t size) { write_plainly(stderr, text, size); }

void terminal_complain_line(const char *const *parts) {
    for (; *parts; parts++) terminal_complain(*parts, strlen(*parts));
    fputc('\n', stderr);
}
