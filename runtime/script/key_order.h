/* One order for a table's keys, the same in every process and after a restore: numbers, strings,
 * booleans, entities, and then tables and functions as they were added. */
#pragma once
struct lua_State;

/* Pushes the module `native.key_order`. */
void key_order_push(struct lua_State *lua);
