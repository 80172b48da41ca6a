#include "script/vm.h"
#include "base/maths.h"
#include "base/memory.h"
#include "platform/files.h"
#include "platform/terminal.h"
#include "script/changed_tables.h"
#include "script/closures.h"
#include "script/guard.h"
#include "script/json.h"
#include "script/key_order.h"
#include "script/writer.h"
#include "script/xml.h"
#include <lauxlib.h>
#include <lualib.h>

/* LuaJIT calls pow for `^`, compiled or not, and finds this one before libm's. */
double pow(double x, double y) { return maths_pow(x, y); }

/* Pushes a file's content, or returns why it cannot. */
static const char *push_file(lua_State *lua, const char *path) {
    char *bytes;
    size_t size;
    const char *problem = files_read(path, &bytes, &size);
    if (problem) return problem;
    lua_pushlstring(lua, bytes, size);
    memory_free(bytes);
    return NULL;
}

static int find_module(lua_State *lua) {
    const char *name = luaL_gsub(lua, luaL_checkstring(lua, 1), ".", "/");
    const char *path = lua_pushfstring(lua, "runtime/scripts/%s.lua", name);
    if (push_file(lua, path)) return 0;
    size_t size;
    const char *source = lua_tolstring(lua, -1, &size);
    if (luaL_loadbuffer(lua, source, size, lua_pushfstring(lua, "=throng/%s.lua", name)))
        return lua_error(lua);
    return 1;
}

/* Leaves `require` with LuaJIT's own modules and the bundle's, and nothing from the disk. */
static void use_bundle(lua_State *lua) {
    lua_getglobal(lua, "package");
    lua_newtable(lua);
    lua_getfield(lua, -2, "loaders");
    lua_rawgeti(lua, -1, 1);
    lua_rawseti(lua, -3, 1);
    lua_pop(lua, 1);
    lua_pushcfunction(lua, find_module);
    lua_rawseti(lua, -2, 2);
    lua_setfield(lua, -2, "loaders");

    lua_getfield(lua, -1, "loaded");
    lua_pushcfunction(lua, json_decode);
    lua_setfield(lua, -2, "native.json_decode");
    lua_pushcfunction(lua, xml_decode);
    lua_setfield(lua, -2, "native.xml_decode");
    lua_pushcfunction(lua, changed_tables);
    lua_setfield(lua, -2, "native.changed_tables");
    lua_pushcfunction(lua, write_values);
    lua_setfield(lua, -2, "native.write_values");
    key_order_push(lua);
    lua_setfield(lua, -2, "native.key_order");
    closures_push(lua);
    lua_setfield(lua, -2, "native.closures");
    if (!push_file(lua, "runtime/api.h")) lua_setfield(lua, -2, "native.declarations");
    lua_pop(lua, 2);
}

int vm_run(int argc, char **argv) {
    lua_State *lua = luaL_newstate();
    if (!lua) return 1;
    luaL_openlibs(lua);
    use_bundle(lua);
    guard_start(lua);
    /* Loading the runtime makes little garbage. main.lua starts the collector once it has. */
    lua_gc(lua, LUA_GCSTOP, 0);
    int status =
        luaL_loadstring(lua, "return select(2, assert(xpcall(function(...) "
                             "require('declare') "
                             "return require('main')({ ... }) end, debug.traceback, ...)))");
    lua_checkstack(lua, argc);
    for (int word = 1; word < argc; word++) lua_pushstring(lua, argv[word]);
    if (status || lua_pcall(lua, argc - 1, 1, 0)) {
        terminal_complain_line(
            (const char *[]){"throng: internal error: ", lua_tostring(lua, -1), NULL});
        status = 1;
    } else {
        status = (int)lua_tointeger(lua, -1);
    }
    guard_stop();
    lua_close(lua);
    return status;
}
