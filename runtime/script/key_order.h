/* One order for a table's keys, the same in every process and after a restore: numbers, strings,
 * booleans, entities, and then tables and functions as they were added. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

struct GCtab;
struct lua_State;
union TValue;

/* At least as many as it has keys. */
uint32_t key_order_room(const struct GCtab *map);
/* Fills `keys`, which has that much room, and gives their count. */
uint32_t key_order_sort(struct lua_State *lua, struct GCtab *map, union TValue *keys);
/* Whether they are 1 to `count`. */
bool key_order_is_list(const union TValue *keys, uint32_t count);

/* Pushes the module `native.key_order`. */
void key_order_push(struct lua_State *lua);
