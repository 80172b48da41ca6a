#pragma once
#include <lua.h>

/* For Lua: decode(text, null, listed) returns the value, with `null` for each JSON null. If
 * `listed` is the key of an object in the root, that becomes a list of its values, in the text's
 * order. On failure it returns nil, a message, and the byte offset of a syntax error. */
int json_decode(lua_State *lua);
