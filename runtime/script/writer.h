#pragma once
struct lua_State;

/* write_values(values, count, context) gives the bytes of each value in turn. Equal data gives
 * equal bytes, and what is shared stays shared. scripts/history/writer.lua describes the context.
 */
int write_values(struct lua_State *lua);
