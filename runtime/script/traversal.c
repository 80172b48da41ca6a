#include "script/traversal.h"
#include <lauxlib.h>

static int next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (lua_next(lua, 1)) return 2;
    lua_pushnil(lua);
    return 1;
}

void traversal_install(lua_State *lua) {
    lua_register(lua, "next", next);
    (void)luaL_dostring(lua, "local next = next function pairs(map) return next, map end");
}
