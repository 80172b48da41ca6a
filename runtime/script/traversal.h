#pragma once
#include <lua.h>

/* Replaces `next` and `pairs` with versions that the JIT calls but does not compile. Debian 12's
 * LuaJIT can swap the two results of a compiled `next` as 32-bit values, which cuts a pointer in
 * half and crashes. */
void traversal_install(lua_State *lua);
