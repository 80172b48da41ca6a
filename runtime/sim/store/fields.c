#include "sim/store/fields.h"

_Static_assert(TRAIT_COUNT <= 64, "own_traits has one bit for each trait");

#define X(type, name, initial, least, most, doc) {type, #name, initial, least, most, doc},
const FieldInfo trait_fields[TRAIT_COUNT] = {TRAITS(X)};
const FieldInfo live_fields[LIVE_COUNT] = {LIVE_NUMBERS(X)};
#undef X
