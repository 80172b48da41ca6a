#include "script/key_order.h"
#include "script/internals.h"
#include <stdlib.h>

enum { LONGEST_INSERTION_SORT = 16 };
enum { NUMBER, STRING, BOOLEAN, ENTITY };

static int rank_of(const TValue *key) {
    return tvisstr(key) ? STRING : tvisnumber(key) ? NUMBER : tviscdata(key) ? ENTITY : BOOLEAN;
}

/* A handle is a slot and then a generation. */
static uint64_t entity_rank(const TValue *key) {
    const uint32_t *words = cdataptr(cdataV(key));
    return (uint64_t)words[0] << 32 | words[1];
}

#define SIGN(a, b) (((a) > (b)) - ((a) < (b)))

static int compare(const void *first, const void *second) {
    const TValue *a = first, *b = second;
    int rank = rank_of(a);
    if (rank != rank_of(b)) return rank - rank_of(b);
    if (rank == STRING) return lj_str_cmp(strV(a), strV(b));
    if (rank == NUMBER) return SIGN(numberVnum(a), numberVnum(b));
    if (rank == ENTITY) return SIGN(entity_rank(a), entity_rank(b));
    return tvistrue(a) - tvistrue(b);
}

static void sort(TValue *keys, size_t count) {
    if (count > LONGEST_INSERTION_SORT) return qsort(keys, count, sizeof *keys, compare);
    for (size_t position = 1; position < count; position++) {
        TValue key = keys[position];
        size_t place = position;
        for (; place > 0 && compare(&key, &keys[place - 1]) < 0; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

static bool has_sorted_key(const Node *node) {
    return !tvisnil(&node->val) && !tvislogged(&node->key);
}

uint32_t key_order_room(const GCtab *map) { return map->asize + map->hmask + 1; }

uint32_t key_order_sort(lua_State *lua, GCtab *map, TValue *keys) {
    if (map->keylog) lj_tab_tidylog(lua, map);
    uint32_t count = 0;
    for (uint32_t place = 0; place < map->asize; place++)
        if (!tvisnil(arrayslot(map, place))) setintV(&keys[count++], (int32_t)place);
    uint32_t unsorted = count;
    for (const Node *node = noderef(map->node), *last = node + map->hmask; node <= last; node++) {
        if (!has_sorted_key(node)) continue;
        keys[count++] = node->key;
        if (tvisnumber(&node->key)) unsorted = 0;
    }
    sort(keys + unsorted, count - unsorted);
    for (uint32_t place = 0; map->keylog && place < map->keylog->count; place++)
        keys[count++] = map->keylog->keys[place];
    return count;
}

bool key_order_is_list(const TValue *keys, uint32_t count) {
    for (uint32_t place = 0; place < count; place++)
        if (!tvisnumber(&keys[place]) || numberVnum(&keys[place]) != place + 1) return false;
    return true;
}

/* keys(map, list) fills an empty list, and gives the count. */
static int list_keys(lua_State *lua) {
    GCtab *map = table_argument(lua, 1), *list = table_argument(lua, 2);
    TValue *keys = (TValue *)lj_buf_tmp(lua, key_order_room(map) * sizeof *keys);
    uint32_t count = key_order_sort(lua, map, keys);
    if (list->asize <= count) lj_tab_reasize(lua, list, count);
    for (uint32_t place = 0; place < count; place++) *arrayslot(list, place + 1) = keys[place];
    lj_gc_anybarriert(lua, list);
    lua_pushinteger(lua, count);
    return 1;
}

/* first(map) gives the first key or nil, and how many places it looked at. */
static int first_key(lua_State *lua) {
    GCtab *map = table_argument(lua, 1);
    TValue first;
    setnilV(&first);
    uint32_t place = 0;
    while (place < map->asize && tvisnil(arrayslot(map, place))) place++;
    if (place < map->asize) setintV(&first, (int32_t)place);
    for (const Node *node = noderef(map->node), *last = node + map->hmask; node <= last; node++)
        if (has_sorted_key(node) && (tvisnil(&first) || compare(&node->key, &first) < 0))
            first = node->key;
    if (tvisnil(&first) && map->keylog) {
        lj_tab_tidylog(lua, map);
        if (map->keylog->count) first = map->keylog->keys[0];
    }
    push_raw(lua, &first);
    lua_pushinteger(lua, place + map->hmask);
    return 2;
}

/* additions(map) gives a number that changes when a key is added to a sealed table. */
static int count_additions(lua_State *lua) {
    lua_pushnumber(lua, table_argument(lua, 1)->additions);
    return 1;
}

/* A removed key keeps its place, and would come back uncounted. No script has this key. */
static void bury(Node *node) {
    if (tvisnil(&node->val) && !tvisnil(&node->key)) setrawlightudV(&node->key, NULL);
}

/* seal(map) has it count the addition of any key that it lacks now. An array would not. */
static int seal(lua_State *lua) {
    GCtab *map = table_argument(lua, 1);
    if (map->asize) lj_tab_resize(lua, map, 0, hsize2hbits(map->asize + map->hmask + 1));
    for (Node *node = noderef(map->node), *last = node + map->hmask; node <= last; node++)
        bury(node);
    return 0;
}

/* seal_key(map, key) does the same for one key that has since been removed. */
static int seal_key(lua_State *lua) {
    GCtab *map = table_argument(lua, 1);
    luaL_checkany(lua, 2);
    uintptr_t place =
        (uintptr_t)lj_tab_get(lua, map, lua->base + 1) - (uintptr_t)noderef(map->node);
    if (place / sizeof(Node) <= map->hmask) bury(noderef(map->node) + place / sizeof(Node));
    return 0;
}

void key_order_push(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {
        {"keys", list_keys}, {"first", first_key},   {"additions", count_additions},
        {"seal", seal},      {"seal_key", seal_key}, {NULL, NULL}};
    luaL_newlib(lua, FUNCTIONS);
}
