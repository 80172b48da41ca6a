/* A stored value is one of these bytes and then its content. docs/storage.md describes each. Files
 * depend on the numbers. */
#pragma once

enum {
    TAG_NIL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_NUMBER,
    TAG_STRING,
    TAG_TABLE,
    TAG_SEEN,
    TAG_ENTITY,
    TAG_CLEARED,
    TAG_FOREIGN,
    TAG_LIST,
    TAG_OBJECT,
    TAG_STATIC,
    TAG_CLOSURE,
    TAG_CELL,
    TAG_RECIPE,
    TAG_LATER_TABLE,
    TAG_LATER_CELL,
};
