#include "sim/defining.h"
#include "sim/driving.h"
#include "sim/kit/aim.h"
#include "sim/kit/blow.h"
#include "sim/kit/combat.h"
#include "sim/kit/live_numbers.h"
#include "sim/kit/schedule.h"
#include "sim/kit/statuses.h"
#include "sim/kit/tweens.h"
#include "sim/kit/var_changes.h"
#include "sim/kit/volley.h"
#include "sim/kit/weapons.h"
#include "sim/navigation/paths.h"
#include "sim/navigation/routes.h"
#include "sim/spatial/query.h"
#include "sim/spatial/targets.h"
#include "sim/store/entity.h"
#include "sim/store/hashes.h"
#include "sim/store/leftovers.h"
#include "sim/store/recent_hits.h"
#include "sim/store/snapshot.h"
#include "sim/version.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* After the simulation's own headers, a function that this declares differently does not compile.
 */
#include "script/simulation.h"

typedef LIST_OF(char) Text;

typedef struct Member {
    const char *declaration;
    size_t offset, size;
} Member;

/* Lua's bit operations are cheap only on 32 bits, so it reads a set of traits a word at a time. */
typedef __typeof__(*(World){0}.own_traits) OwnBits;
typedef __typeof__((World){0}.traits_ever_owned) EverOwnedBits;
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first word must be the lowest");

static __attribute__((format(printf, 2, 3))) void append(Text *text, const char *format, ...) {
    enum { LONGEST_PIECE = 256 };
    LIST_RESERVE(*text, LONGEST_PIECE);
    va_list arguments;
    va_start(arguments, format);
    text->count += vsnprintf(text->items + text->count, LONGEST_PIECE, format, arguments);
    va_end(arguments);
}

static int by_offset(const void *first, const void *second) {
    return (int)((const Member *)first)->offset - (int)((const Member *)second)->offset;
}

static void hide(Text *text, size_t from, size_t to) {
    if (from < to) append(text, "const struct Hidden hidden_%d[%d];", (int)from, (int)(to - from));
}

static void declare_members(Text *text, Member *members, size_t count, size_t struct_size) {
    qsort(members, count, sizeof *members, by_offset);
    size_t end = 0;
    for (const Member *member = members; member < members + count; member++) {
        hide(text, end, member->offset);
        append(text, "%s;", member->declaration);
        end = member->offset + member->size;
    }
    hide(text, end, struct_size);
}

static void declare_words(Text *text, const char *name, size_t size) {
    append(text, "typedef struct { const int32_t words[%d]; } %s;\n", (int)(size / sizeof(int32_t)),
           name);
}

/* `Owner` is the struct that is being declared. */
#define MEMBER_AT(declaration, type, path) \
    {declaration, offsetof(Owner, path), \
     sizeof(type) + \
         0 * sizeof(struct { \
             _Static_assert(__builtin_types_compatible_p(type, __typeof__(((Owner *)0)->path)), \
                            "simulation.h has the wrong type for " #path); \
             char unused; \
         })},
#define MEMBER_NAMED(declaration, type, name, path, ...) \
    MEMBER_AT(declaration " " #name, type, path)
/* Saying the arguments twice makes a name that stands alone its own path. */
#define MEMBER(declaration, type, ...) MEMBER_NAMED(declaration, type, __VA_ARGS__, __VA_ARGS__, )

#define READ(type, ...) MEMBER(#type " const", type, __VA_ARGS__)
#define READ_ITEMS(type, ...) MEMBER("const " #type " *const", type *, __VA_ARGS__)
#define WRITE(type, ...) MEMBER(#type, type, __VA_ARGS__)
#define WRITE_ITEMS(type, ...) MEMBER(#type " *const", type *, __VA_ARGS__)

#define DECLARE_STRUCT(name, ...) \
    { \
        typedef name Owner; \
        Member members[] = {__VA_ARGS__}; \
        append(&text, "struct __attribute__((aligned(%d))) " #name " {", (int)_Alignof(Owner)); \
        declare_members(&text, members, sizeof members / sizeof *members, sizeof(Owner)); \
        append(&text, "};\n"); \
    }

#define DECLARE_CONSTANT(name) \
    _Static_assert((int64_t)(name) == (int32_t)(name), #name " is too large for the FFI"); \
    append(&text, "enum { " #name " = %d };\n", (int)(name));

char *simulation_declarations(void) {
    Text text = {0};
    append(&text, "struct Hidden { uint8_t : 8; };\n");
    declare_words(&text, "OwnBits", sizeof(OwnBits));
    declare_words(&text, "EverOwnedBits", sizeof(EverOwnedBits));
    CONSTANTS_FOR_LUA(DECLARE_CONSTANT)
    STATE_FOR_LUA(DECLARE_STRUCT)
    ARGUMENTS_FOR_LUA(DECLARE_STRUCT)
    return text.items;
}
