#include "script/keys.h"
#include <lauxlib.h>

/* The running stack is out of reach during an FFI call, so this has one of its own. Nothing here
 * may allocate or raise an error. */
static lua_State *reader;

enum { BOX = 1, MAP, KNOWN };

void keys_install(lua_State *lua) {
    reader = lua_newthread(lua);
    luaL_ref(lua, LUA_REGISTRYINDEX);
    luaL_findtable(reader, LUA_REGISTRYINDEX, "_LOADED", 0);
    lua_createtable(reader, 2, 0);
    lua_pushvalue(reader, -1);
    lua_setfield(reader, -3, "native.key_box");
    lua_replace(reader, BOX);
}

bool keys_are_known(int32_t *found) {
    lua_settop(reader, BOX);
    lua_rawgeti(reader, BOX, 1);
    lua_rawgeti(reader, BOX, 2);
    for (lua_pushnil(reader); lua_next(reader, MAP); lua_pop(reader, 1)) {
        lua_copy(reader, -2, -1);
        lua_rawget(reader, KNOWN);
        if (found ? !(*found++ = (int32_t)lua_tointeger(reader, -1)) : !lua_toboolean(reader, -1))
            return false;
    }
    if (found) *found = 0;
    return true;
}
