#include "sim/store/hashes.h"
#include "base/hash.h"
#include "base/random.h"
#include "sim/store/snapshot.h"
#include "sim/store/traits.h"
#include <string.h>

static uint64_t hash_of_name(const char *name) { return hash_bytes(name, strlen(name), 0); }

/* These blocks hold the numbers of fields, so their bytes are not hashed as they are. */
static bool holds_field_numbers(const World *world, const Block *block) {
    return block->data == world->own_traits || block->data == world->more_own_traits ||
           block->data == world->tweens.items;
}

/* `field` is numbered as a tween's is. */
static uint64_t hash_of_field(uint32_t field) {
    if (field < TRAIT_COUNT) return hash_of_name(trait_fields[field].name);
    field -= TRAIT_COUNT;
    return field < LIVE_COUNT ? hash_of_name(live_fields[field].name) : field - LIVE_COUNT;
}

static uint64_t hash_of_tweens(const World *world) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < world->tweens.count; i++) {
        Tween tween = world->tweens.items[i];
        hash += hash_of_field(tween.field);
        tween.field = 0;
        hash = hash_bytes(&tween, sizeof tween, hash);
    }
    return hash;
}

/* Which entities have a value of their own for which traits. `hashes` may be null. */
static uint64_t hash_of_owners(const World *world, uint32_t *hashes) {
    uint64_t sum = 0;
    for (int which = 0; which < TRAIT_COUNT; which++) {
        if (!trait_set_has(world->traits_ever_owned, which)) continue;
        uint64_t salt = hash_of_field(which);
        for (int32_t slot = 0; slot < world->entities.extent; slot++) {
            if (!owns(world, slot, which)) continue;
            sum += random_mix(salt + slot);
            if (hashes) hashes[slot] += salt;
        }
    }
    return sum;
}

uint64_t hashes_of_world(World *world, uint64_t seed) {
    Block blocks[MAX_BLOCKS];
    uint64_t sum = hash_of_tweens(world) + hash_of_owners(world, NULL);
    for (Block *block = blocks, *end = blocks + snapshot_blocks(world, blocks, false); block < end;
         block++)
        if (!holds_field_numbers(world, block))
            sum += hash_bytes(block->data, (size_t)block->stride * block->count,
                              hash_of_name(block->name));
    return hash_bytes(&sum, sizeof sum, seed);
}

void hashes_of_entities(World *world, uint32_t *hashes) {
    Block blocks[MAX_BLOCKS];
    hash_of_owners(world, hashes);
    for (Block *block = blocks, *end = blocks + snapshot_blocks(world, blocks, false); block < end;
         block++) {
        if (!block->is_column || holds_field_numbers(world, block)) continue;
        uint64_t salt = hash_of_name(block->name);
        for (int32_t offset = 0; offset < block->stride; offset += sizeof(uint32_t)) {
            uint64_t factor = random_mix(salt + offset) | 1;
            for (int32_t slot = 0; slot < block->count; slot++) {
                uint32_t word;
                memcpy(&word, (char *)block->data + (size_t)slot * block->stride + offset,
                       sizeof word);
                hashes[slot] += word * factor >> 32;
            }
        }
    }
}
