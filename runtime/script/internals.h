/* LuaJIT's own headers, with the patches in third_party/luajit. */
#pragma once
#include <lauxlib.h>
#include <lj_obj.h>

#include <lj_bc.h>
#include <lj_buf.h>
#include <lj_debug.h>
#include <lj_frame.h>
#include <lj_func.h>
#include <lj_gc.h>
#include <lj_str.h>
#include <lj_tab.h>
#include <stdbool.h>

static inline GCtab *table_argument(lua_State *lua, int position) {
    luaL_checktype(lua, position, LUA_TTABLE);
    return tabV(lua->base + position - 1);
}

static inline void push_raw(lua_State *lua, const TValue *value) {
    lua_pushnil(lua);
    lua->top[-1] = *value;
}

/* The same for all closures of one piece of source. */
static inline double code_key(GCfunc *closure) { return (double)(uintptr_t)funcproto(closure); }
