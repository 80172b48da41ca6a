#include "script/xml.h"
#include <expat.h>
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 64, MAX_ELEMENTS = 500000 };

/* The open elements are on the Lua stack. `text` is what has come since the last tag. */
typedef struct Reader {
    lua_State *lua;
    XML_Parser parser;
    int depth, elements;
    char *text;
    size_t length, room;
    const char *problem;
} Reader;

static void refuse(Reader *reader, const char *problem) {
    reader->problem = problem;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void open_element(void *context, const char *tag, const char **attributes) {
    Reader *reader = context;
    lua_State *lua = reader->lua;
    if (++reader->depth > MAX_DEPTH) refuse(reader, "elements are nested more than 64 deep");
    if (++reader->elements > MAX_ELEMENTS) refuse(reader, "there are more than 500000 elements");
    if (reader->problem) return;
    reader->length = 0;
    lua_createtable(lua, 0, 4);
    lua_pushstring(lua, tag);
    lua_setfield(lua, -2, "tag");
    lua_pushinteger(lua, (lua_Integer)XML_GetCurrentLineNumber(reader->parser));
    lua_setfield(lua, -2, "line");
    lua_newtable(lua);
    for (; *attributes; attributes += 2) {
        lua_pushstring(lua, attributes[1]);
        lua_setfield(lua, -2, attributes[0]);
    }
    lua_setfield(lua, -2, "attributes");
}

static void close_element(void *context, const char *tag) {
    (void)tag;
    Reader *reader = context;
    lua_State *lua = reader->lua;
    if (reader->problem) return;
    lua_pushlstring(lua, reader->text, reader->length);
    lua_setfield(lua, -2, "text");
    reader->length = 0;
    if (--reader->depth > 0) lua_rawseti(lua, -2, (int)lua_objlen(lua, -2) + 1);
}

static void add_text(void *context, const char *text, int length) {
    Reader *reader = context;
    if (reader->length + length > reader->room) {
        refuse(reader, "its entities expand to too much text");
        return;
    }
    memcpy(reader->text + reader->length, text, length);
    reader->length += length;
}

int xml_decode(lua_State *lua) {
    size_t size;
    const char *source = luaL_checklstring(lua, 1, &size);
    luaL_checkstack(lua, MAX_DEPTH + 8, NULL);
    /* No encoding that Expat reads more than doubles in UTF-8. */
    Reader reader = {.lua = lua, .room = 2 * size, .text = malloc(2 * size + 1)};
    reader.parser = reader.text ? XML_ParserCreate(NULL) : NULL;
    if (!reader.parser) {
        free(reader.text);
        return luaL_error(lua, "out of memory");
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, open_element, close_element);
    XML_SetCharacterDataHandler(reader.parser, add_text);
    int results = 1;
    if (XML_Parse(reader.parser, source, (int)size, XML_TRUE) != XML_STATUS_OK) {
        lua_pushnil(lua);
        if (reader.problem)
            lua_pushstring(lua, reader.problem);
        else
            lua_pushfstring(lua, "this is not valid XML: %s",
                            XML_ErrorString(XML_GetErrorCode(reader.parser)));
        lua_pushinteger(lua, (lua_Integer)XML_GetCurrentLineNumber(reader.parser));
        results = 3;
    }
    XML_ParserFree(reader.parser);
    free(reader.text);
    return results;
}
