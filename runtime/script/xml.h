#pragma once
#include <lua.h>

/* For Lua: decode(text) returns the root element. An element is a list of its children, with the
 * fields `tag`, `line`, `attributes` and `text`. On failure it returns nil, a message and a line.
 */
int xml_decode(lua_State *lua);
