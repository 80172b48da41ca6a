/* A build step: bundler ZIP FILE... zips files so that they load fast. Nothing is compressed, and
 * what is under scripts/ goes in as bytecode. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>
#include <zip.h>

static const char SCRIPTS[] = "scripts/";
static const char COMPILE[] =
    "local path, name = ... "
    "return string.dump(assert(load(assert(io.open(path)):read('*a'), '=throng/' .. name)))";

/* The bytecode stays on the stack, since libzip reads it only on closing. */
static zip_source_t *compiled(lua_State *lua, zip_t *zip, const char *path) {
    luaL_checkstack(lua, 3, NULL);
    luaL_loadstring(lua, COMPILE);
    lua_pushstring(lua, path);
    lua_pushstring(lua, path + strlen(SCRIPTS));
    if (lua_pcall(lua, 2, 1, 0)) {
        fprintf(stderr, "%s\n", lua_tostring(lua, -1));
        return NULL;
    }
    return zip_source_buffer(zip, lua_tostring(lua, -1), lua_objlen(lua, -1), 0);
}

static int add(lua_State *lua, zip_t *zip, const char *path) {
    zip_source_t *source = strncmp(path, SCRIPTS, strlen(SCRIPTS)) == 0
                               ? compiled(lua, zip, path)
                               : zip_source_file(zip, path, 0, 0);
    zip_int64_t index = source ? zip_file_add(zip, path, source, 0) : -1;
    return index < 0 || zip_set_file_compression(zip, index, ZIP_CM_STORE, 0);
}

int main(int argc, char **argv) {
    zip_t *zip = argc > 2 ? zip_open(argv[1], ZIP_CREATE | ZIP_TRUNCATE, NULL) : NULL;
    if (!zip) return 1;
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    int has_failed = 0;
    for (int word = 2; word < argc && !has_failed; word++) has_failed = add(lua, zip, argv[word]);
    has_failed = has_failed || zip_close(zip);
    if (has_failed) {
        fprintf(stderr, "cannot write %s: %s\n", argv[1], zip_strerror(zip));
        zip_discard(zip);
    }
    lua_close(lua);
    return has_failed;
}
