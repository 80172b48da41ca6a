#pragma once
#include <lua.h>

/* For Lua: decode(text, null) returns the value, with `null` for each JSON null. On failure it
 * returns nil, a message, and the byte offset of a syntax error. */
int json_decode(lua_State *lua);
