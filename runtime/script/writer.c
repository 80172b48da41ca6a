#include "script/writer.h"
#include "base/index_find.h"
#include "base/memory.h"
#include "script/internals.h"
#include "script/key_order.h"
#include "script/tags.h"
#include <math.h>

/* What is nested deeper is written after the value that holds it, so nothing recurses far. */
enum { DEEPEST = 100 };

/* Places on Lua's stack. */
enum { VALUES = 1, COUNT, CONTEXT, NUMBERS, CODES, NAMED, FOREIGN, RECIPE_OF };
enum { CLEARED = RECIPE_OF + 1, UNWRITTEN, HANDLE_TYPE };

typedef struct Seen {
    const void *object;
    int64_t position; /* among what has been written; or if negative, among the statics */
} Seen;

typedef struct Writer {
    lua_State *lua;
    LIST_OF(uint8_t) bytes;
    LIST_OF(Seen) seen;
    Index seen_index;
    LIST_OF(GCobj *) later;
    LIST_OF(TValue) keys;
    int32_t written, named, foreign;
    const void *cleared, *unwritten;
    lua_Integer handle_type;
} Writer;

static inline void put_bytes(Writer *writer, const void *bytes, size_t size) {
    LIST_RESERVE(writer->bytes, size);
    memcpy(writer->bytes.items + writer->bytes.count, bytes, size);
    writer->bytes.count += (int32_t)size;
}

static inline void put_tag(Writer *writer, uint8_t tag) { put_bytes(writer, &tag, 1); }

static inline void put_integer(Writer *writer, uint8_t tag, int32_t number) {
    put_tag(writer, tag);
    put_bytes(writer, &number, sizeof number);
}

/* Pops a key, and gives its number among the statics or 0. */
static int32_t static_number(lua_State *lua) {
    const TValue *number = lj_tab_get(lua, tabV(lua->base + NUMBERS - 1), --lua->top);
    return tvisnil(number) ? 0 : (int32_t)numberVnum(number);
}

static void push_identity(lua_State *lua, GCobj *object) {
    if (object->gch.gct == (uint8_t)~LJ_TUPVAL) return lua_pushlightuserdata(lua, object);
    lua_pushnil(lua);
    setgcV(lua, lua->top - 1, object, ~(uint32_t)object->gch.gct);
}

/* Writes a reference, if it is a static or has been written. If not, it now counts as written. */
static bool put_reference(Writer *writer, GCobj *object) {
    Keying keying = KEY_BEFORE(Seen, position);
    int32_t found = index_find(&writer->seen_index, keying, writer->seen.items, &object);
    int32_t position = found >= 0 ? (int32_t)writer->seen.items[found].position : 0;
    if (!position) {
        push_identity(writer->lua, object);
        int32_t number = static_number(writer->lua);
        position = number ? -++writer->named : ++writer->written;
        LIST_PUSH(writer->seen, (Seen){object, position});
        index_add_last(&writer->seen_index, keying, writer->seen.items, writer->seen.count);
        if (!number) return false;
        lua_pushinteger(writer->lua, number);
        lua_rawseti(writer->lua, NAMED, writer->named);
    }
    put_integer(writer, position > 0 ? TAG_SEEN : TAG_STATIC, position > 0 ? position : -position);
    return true;
}

static void put(Writer *writer, TValue value, int depth);

static void put_table(Writer *writer, GCtab *map, int depth) {
    GCtab *metatable = tabref(map->metatable);
    if (metatable && metatable != writer->unwritten) {
        TValue value;
        settabV(writer->lua, &value, metatable);
        put_tag(writer, TAG_OBJECT);
        put(writer, value, depth);
    }
    LIST_RESERVE(writer->keys, key_order_room(map));
    int32_t first = writer->keys.count;
    int32_t count = (int32_t)key_order_sort(writer->lua, map, writer->keys.items + first);
    bool is_list = key_order_is_list(writer->keys.items + first, count);
    writer->keys.count += count;
    is_list ? put_integer(writer, TAG_LIST, count) : put_tag(writer, TAG_TABLE);
    for (int32_t place = first; place < first + count; place++) {
        TValue key = writer->keys.items[place];
        if (!is_list) put(writer, key, depth);
        put(writer, *lj_tab_get(writer->lua, map, &key), depth);
    }
    if (!is_list) put_tag(writer, TAG_NIL);
    writer->keys.count = first;
}

static void put_upvalue_names(Writer *writer, GCproto *code) {
    put_integer(writer, TAG_STRING, 0);
    int32_t start = writer->bytes.count;
    for (uint32_t index = 0; index < code->sizeuv; index++) {
        const char *name = lj_debug_uvname(code, index);
        if (index) put_bytes(writer, " ", 1);
        put_bytes(writer, name, strlen(name));
    }
    int32_t size = writer->bytes.count - start;
    memcpy(writer->bytes.items + start - sizeof size, &size, sizeof size);
}

/* Fails for a function whose code is not the game's. */
static bool put_closure(Writer *writer, GCfunc *closure, int depth) {
    lua_State *lua = writer->lua;
    if (!isluafunc(closure)) return false;
    lua_pushnumber(lua, code_key(closure));
    lua_rawget(lua, CODES);
    if (lua_isnil(lua, -1)) return lua_pop(lua, 1), false;
    lua_getfield(lua, -1, "sample");
    GCobj *sample = gcV(lua->top - 1);
    lua_pop(lua, 2);
    put_tag(writer, TAG_CLOSURE);
    put_reference(writer, sample);
    put_upvalue_names(writer, funcproto(closure));
    for (uint32_t index = 0; index < closure->l.nupvalues; index++) {
        GCobj *cell = gcref(closure->l.uvptr[index]);
        if (put_reference(writer, cell)) continue;
        put_tag(writer, depth < DEEPEST ? TAG_CELL : TAG_LATER_CELL);
        if (depth < DEEPEST)
            put(writer, *uvval(&cell->uv), depth + 1);
        else
            LIST_PUSH(writer->later, cell);
    }
    return true;
}

/* One of the runtime's functions, a coroutine or a 64-bit number. */
static void put_other(Writer *writer, TValue value, int depth) {
    lua_State *lua = writer->lua;
    lua_pushvalue(lua, RECIPE_OF);
    push_raw(lua, &value);
    lua_call(lua, 1, 1);
    int32_t count = lua_istable(lua, -1) ? (int32_t)lua_objlen(lua, -1) : 0;
    put_integer(writer, count ? TAG_RECIPE : TAG_FOREIGN, count ? count : ++writer->foreign);
    for (int32_t place = 1; place <= count; place++)
        put(writer, *lj_tab_getint(tabV(lua->top - 1), place), depth);
    lua_pop(lua, 1);
    if (count) return;
    push_raw(lua, &value);
    lua_rawseti(lua, FOREIGN, writer->foreign);
}

static void put(Writer *writer, TValue value, int depth) {
    if (tvisnumber(&value)) {
        double number = isnan(numberVnum(&value)) ? NAN : numberVnum(&value);
        put_tag(writer, TAG_NUMBER);
        put_bytes(writer, &number, sizeof number);
    } else if (tvisstr(&value)) {
        put_integer(writer, TAG_STRING, (int32_t)strV(&value)->len);
        put_bytes(writer, strVdata(&value), strV(&value)->len);
    } else if (!tvisgcv(&value)) {
        put_tag(writer, tvistrue(&value) ? TAG_TRUE : tvisfalse(&value) ? TAG_FALSE : TAG_NIL);
    } else if (tviscdata(&value) && cdataV(&value)->ctypeid == writer->handle_type) {
        put_tag(writer, TAG_ENTITY);
        put_bytes(writer, cdataptr(cdataV(&value)), 2 * sizeof(uint32_t));
    } else if (gcV(&value) == writer->cleared) {
        put_tag(writer, TAG_CLEARED);
    } else if (put_reference(writer, gcV(&value))) {
        return;
    } else if (!tvistab(&value)) {
        if (!(tvisfunc(&value) && put_closure(writer, funcV(&value), depth)))
            put_other(writer, value, depth);
    } else if (depth < DEEPEST) {
        put_table(writer, tabV(&value), depth + 1);
    } else {
        put_tag(writer, TAG_LATER_TABLE);
        LIST_PUSH(writer->later, gcV(&value));
    }
}

static void put_whole(Writer *writer, TValue value) {
    put(writer, value, 0);
    for (int32_t place = 0; place < writer->later.count; place++) {
        GCobj *waiting = writer->later.items[place];
        if (waiting->gch.gct == (uint8_t)~LJ_TTAB)
            put_table(writer, gco2tab(waiting), 1);
        else
            put(writer, *uvval(&waiting->uv), 1);
    }
    writer->later.count = 0;
}

int write_values(lua_State *lua) {
    static const char *const FIELDS[] = {"numbers",   "codes",   "named",     "foreign",
                                         "recipe_of", "cleared", "unwritten", "handle_type"};
    GCtab *values = table_argument(lua, VALUES);
    int32_t count = (int32_t)luaL_checkinteger(lua, COUNT);
    lua_settop(lua, CONTEXT);
    for (size_t field = 0; field < sizeof FIELDS / sizeof *FIELDS; field++)
        lua_getfield(lua, CONTEXT, FIELDS[field]);
    table_argument(lua, NUMBERS);
    Writer writer = {.lua = lua,
                     .cleared = lua_topointer(lua, CLEARED),
                     .unwritten = lua_topointer(lua, UNWRITTEN),
                     .handle_type = lua_tointeger(lua, HANDLE_TYPE)};
    for (int32_t place = 1; place <= count; place++) {
        const TValue *value = lj_tab_getint(values, place);
        put_whole(&writer, value ? *value : *niltv(lua));
    }
    lua_pushlstring(lua, (const char *)writer.bytes.items, writer.bytes.count);
    void *lists[] = {writer.bytes.items, writer.seen.items, writer.seen_index.entries,
                     writer.later.items, writer.keys.items};
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++) memory_free(lists[list]);
    return 1;
}
