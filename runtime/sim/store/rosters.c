#include "sim/store/rosters.h"
#include "sim/store/slots.h"

enum { LEVELS = 4, WORD_BITS = 6, TOP = LEVELS - 1 };
_Static_assert(MAX_CAPACITY <= 1 << WORD_BITS * LEVELS, "the top level is one word");

struct Roster {
    /* Level 0 has a bit for each slot, and each other a bit for each word below that has any. */
    uint64_t *levels[LEVELS];
    int32_t count;
    Roster *next;
};

typedef struct Enrolment {
    Roster *roster;
    struct Enrolment *next;
} Enrolment;

static uint64_t bit_of(int32_t place) { return (uint64_t)1 << (place & 63); }

static void add(Roster *roster, int32_t slot) {
    roster->count++;
    for (int level = 0; level < LEVELS; level++, slot >>= WORD_BITS) {
        uint64_t *word = &roster->levels[level][slot >> WORD_BITS], before = *word;
        *word |= bit_of(slot);
        if (before) return;
    }
}

static void drop(Roster *roster, int32_t slot) {
    roster->count--;
    for (int level = 0; level < LEVELS; level++, slot >>= WORD_BITS) {
        uint64_t *word = &roster->levels[level][slot >> WORD_BITS];
        *word &= ~bit_of(slot);
        if (*word) return;
    }
}

static void make_levels(World *world, Roster *roster) {
    for (int level = 0; level < LEVELS; level++)
        roster->levels[level] =
            arena_take(&world->definitions.arena,
                       (world->entities.room >> WORD_BITS * (level + 1)) + 1, sizeof(uint64_t));
}

Roster *roster_create(World *world, const bool *wanted) {
    Definitions *definitions = &world->definitions;
    Roster *roster = arena_take(&definitions->arena, 1, sizeof *roster);
    make_levels(world, roster);
    roster->next = definitions->rosters;
    definitions->rosters = roster;

    int32_t population = 0;
    for (int32_t number = 1; number <= definitions->profile_count; number++) {
        if (!wanted[number]) continue;
        Profile *profile = &definitions->profiles[number];
        Enrolment *enrolment = arena_take(&definitions->arena, 1, sizeof *enrolment);
        *enrolment = (Enrolment){roster, profile->enrolments};
        profile->enrolments = enrolment;
        population += profile->population;
    }
    for (int32_t slot = 0; slot < world->entities.extent && roster->count < population; slot++)
        if (is_alive(world, slot) && wanted[world->profile[slot]]) add(roster, slot);
    return roster;
}

int32_t roster_count(const Roster *roster) { return roster->count; }

bool roster_has(const Roster *roster, int32_t slot) {
    return roster->levels[0][slot >> WORD_BITS] & bit_of(slot);
}

FoundSlot roster_first(const Roster *roster) {
    if (!roster->count) return NO_SLOT;
    int32_t place = 0;
    for (int level = TOP; level >= 0; level--)
        place = place << WORD_BITS | __builtin_ctzll(roster->levels[level][place]);
    return place;
}

static int32_t *list_word(const Roster *roster, int level, int32_t word, int32_t *next) {
    for (uint64_t bits = roster->levels[level][word]; bits; bits &= bits - 1) {
        int32_t place = word << WORD_BITS | __builtin_ctzll(bits);
        if (level)
            next = list_word(roster, level - 1, place, next);
        else
            *next++ = place;
    }
    return next;
}

void roster_list(const Roster *roster, Slots *found) {
    LIST_RESERVE(*found, roster->count + 1);
    list_word(roster, TOP, 0, found->items + found->count);
    found->count += roster->count;
}

void rosters_add(const Profile *profile, int32_t slot) {
    for (const Enrolment *in = profile->enrolments; in; in = in->next) add(in->roster, slot);
}

void rosters_remove(const Profile *profile, int32_t slot) {
    for (const Enrolment *in = profile->enrolments; in; in = in->next) drop(in->roster, slot);
}

static void clear_word(Roster *roster, int level, int32_t word) {
    for (uint64_t bits = level ? roster->levels[level][word] : 0; bits; bits &= bits - 1)
        clear_word(roster, level - 1, word << WORD_BITS | __builtin_ctzll(bits));
    roster->levels[level][word] = 0;
}

void rosters_refill(World *world) {
    if (!world->definitions.rosters) return;
    for (Roster *roster = world->definitions.rosters; roster; roster = roster->next) {
        clear_word(roster, TOP, 0);
        roster->count = 0;
    }
    for (int32_t slot = 0; slot < world->entities.extent; slot++)
        if (is_alive(world, slot))
            rosters_add(&world->definitions.profiles[world->profile[slot]], slot);
}

void rosters_grow(World *world) {
    for (Roster *roster = world->definitions.rosters; roster; roster = roster->next)
        make_levels(world, roster);
    rosters_refill(world);
}
