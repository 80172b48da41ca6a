#include "script/traversal.h"
#include <lauxlib.h>

static int next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (lua_next(lua, 1)) return 2;
    lua_pushnil(lua);
    return 1;
}

static int unknown_key(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, 2, LUA_TTABLE);
    lua_settop(lua, 2);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 2)) {
        lua_pushvalue(lua, -2);
        lua_rawget(lua, 2);
        if (lua_toboolean(lua, -1)) continue;
        lua_pop(lua, 2);
        return 1;
    }
    lua_pushnil(lua);
    return 1;
}

void traversal_install(lua_State *lua) {
    luaL_findtable(lua, LUA_REGISTRYINDEX, "_LOADED", 0);
    lua_pushcfunction(lua, unknown_key);
    lua_setfield(lua, -2, "native.unknown_key");
    lua_pop(lua, 1);
    lua_register(lua, "next", next);
    (void)luaL_dostring(lua, "local next = next function pairs(map) return next, map end");
}
