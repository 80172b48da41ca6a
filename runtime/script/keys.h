/* Looks through a table's keys for compiled Lua, which calls this through the FFI. A loop over
 * them in Lua would keep its callers from being compiled. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

struct lua_State;
/* Adds the module native.key_box, a list in which Lua leaves two tables for keys_are_known. */
void keys_install(struct lua_State *lua);

/* Whether each key of the first table has a true value in the second. Unless `found` is NULL, it
 * gets those values, which must be numbers, and then a 0. */
bool keys_are_known(int32_t *found);
