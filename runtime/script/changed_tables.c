#include "script/changed_tables.h"
#include "base/prefetch.h"
#include "script/internals.h"

enum { FETCHED_AHEAD = 8 };

static uint32_t count_entries(GCtab *map) {
    uint32_t count = 0;
    for (uint32_t place = 0; place < map->asize; place++) count += !tvisnil(arrayslot(map, place));
    for (const Node *node = noderef(map->node), *last = node + map->hmask; node <= last; node++)
        count += !tvisnil(&node->val);
    return count;
}

static bool is_unchanged(lua_State *lua, GCtab *map, const TValue *record, const TValue *end) {
    if (tabref(map->metatable) != (tvistab(record) ? tabV(record) : NULL)) return false;
    if (count_entries(map) != (end - record) / 2) return false;
    for (const TValue *key = record + 1; key < end; key += 2)
        if (lj_tab_get(lua, map, key)->u64 != key[1].u64) return false;
    if (!map->keylog) return true;
    lj_tab_tidylog(lua, map);
    const TValue *key = end - 2 * (size_t)map->keylog->count;
    for (uint32_t place = 0; place < map->keylog->count; place++, key += 2)
        if (key->u64 != map->keylog->keys[place].u64) return false;
    return true;
}

/* Its items, from 1, where they can be read in a row. */
static const TValue *list_argument(lua_State *lua, int position, uint32_t count) {
    GCtab *list = table_argument(lua, position);
    if (list->asize <= count) lj_tab_reasize(lua, list, count);
    return tvref(list->array);
}

/* An object, and then the first entries of one whose own fetch has had time to arrive. */
static void fetch_ahead(const TValue *object) {
    prefetch_range(gcV(object + 2 * FETCHED_AHEAD), sizeof(GCtab), false);
    if (tvistab(object + FETCHED_AHEAD))
        prefetch_range(noderef(tabV(object + FETCHED_AHEAD)->node), 8 * sizeof(Node), false);
}

int changed_tables(lua_State *lua) {
    uint32_t count = (uint32_t)lua_objlen(lua, 1);
    const TValue *objects = list_argument(lua, 1, count),
                 *starts = list_argument(lua, 3, count + 1);
    const TValue *entries = list_argument(lua, 2, (uint32_t)numberVnum(&starts[count + 1]) - 1);
    lua_newtable(lua);
    for (uint32_t number = 1, found = 0; number <= count; number++) {
        if (number + 2 * FETCHED_AHEAD <= count) fetch_ahead(&objects[number]);
        const TValue *record = entries + (size_t)numberVnum(&starts[number]),
                     *end = entries + (size_t)numberVnum(&starts[number + 1]);
        if (record == end || is_unchanged(lua, tabV(&objects[number]), record, end)) continue;
        lua_pushinteger(lua, number);
        lua_rawseti(lua, -2, (int)++found);
    }
    return 1;
}
