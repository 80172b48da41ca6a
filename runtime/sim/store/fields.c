#include "sim/store/fields.h"
#include "sim/store/flags.h"

_Static_assert(TRAIT_COUNT <= 8 * sizeof(TraitSet), "a TraitSet has one bit for each trait");
_Static_assert(FLAG_COUNT <= 31, "COMMON_FLAGS is full, so use RARE_FLAGS");
_Static_assert(RARE_FLAG_COUNT <= 32, "rare_flags has one bit for each of RARE_FLAGS");

#define X(type, name, initial, least, most, uses, raises, doc) \
    {type, #name, initial, least, most, doc},
const FieldInfo trait_fields[TRAIT_COUNT] = {TRAITS(X)};
#undef X

#define X(type, name, initial, least, most, doc) {type, #name, initial, least, most, doc},
const FieldInfo live_fields[LIVE_COUNT] = {LIVE_NUMBERS(X)};
#undef X
