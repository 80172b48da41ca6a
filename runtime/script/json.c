#include "script/json.h"
#include <cJSON.h>
#include <lauxlib.h>
#include <stdbool.h>

enum { NULL_ARGUMENT = 2, LISTED_ARGUMENT };

/* On failure, pushes the path of a key that appears twice. cJSON bounds the depth. */
static bool push_value(lua_State *lua, const cJSON *value, const cJSON *listed) {
    lua_checkstack(lua, 4);
    if (cJSON_IsNumber(value))
        lua_pushnumber(lua, value->valuedouble);
    else if (cJSON_IsString(value))
        lua_pushstring(lua, value->valuestring);
    else if (cJSON_IsBool(value))
        lua_pushboolean(lua, cJSON_IsTrue(value));
    else if (cJSON_IsNull(value))
        lua_pushvalue(lua, NULL_ARGUMENT);
    else
        lua_newtable(lua);

    int position = 0;
    for (const cJSON *child = value->child; child; child = child->next) {
        if (child->string && value != listed)
            lua_pushstring(lua, child->string);
        else
            lua_pushinteger(lua, ++position);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, -3);
        bool is_repeated = !lua_isnil(lua, -1);
        lua_pop(lua, 1);
        if (is_repeated) return false;
        int key = lua_gettop(lua);
        if (!push_value(lua, child, listed)) {
            lua_pushfstring(lua, "%s.%s", lua_tostring(lua, key), lua_tostring(lua, -1));
            return false;
        }
        lua_rawset(lua, -3);
    }
    return true;
}

int json_decode(lua_State *lua) {
    size_t size;
    const char *text = luaL_checklstring(lua, 1, &size), *end = text;
    const char *listed = luaL_optstring(lua, LISTED_ARGUMENT, NULL);
    lua_settop(lua, LISTED_ARGUMENT);
    cJSON *root = cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
    if (!root) {
        lua_pushnil(lua);
        lua_pushliteral(lua, "this is not valid JSON");
        lua_pushinteger(lua, end - text);
        return 3;
    }
    bool succeeded = push_value(lua, root, cJSON_GetObjectItemCaseSensitive(root, listed));
    cJSON_Delete(root);
    if (succeeded) return 1;
    lua_pushnil(lua);
    lua_pushfstring(lua, "the key %s appears twice", lua_tostring(lua, -2));
    return 2;
}
