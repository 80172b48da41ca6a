/* What Lua's debug library cannot tell of functions, and making one from code that is loaded. */
#pragma once
struct lua_State;

/* Pushes the module `native.closures`. */
void closures_push(struct lua_State *lua);
