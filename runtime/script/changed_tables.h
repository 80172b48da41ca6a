#pragma once
struct lua_State;

/* changed_tables(objects, entries, starts) lists the numbers of the tables that may differ from a
 * record of them. From starts[n] up to starts[n + 1], `entries` has the nth object's metatable or
 * false, and then its keys and values in turn, with keys that are objects last and in order. An
 * object with an empty stretch is skipped. */
int changed_tables(struct lua_State *lua);
