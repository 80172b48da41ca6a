/* Lists, for each run of a leaf, the entities near enough to overlap it. Every loop is flat, since
 * one for each run would end at a point that the CPU cannot predict. */
#pragma once
#include "sim/kernels/overlap.h"
#include <string.h>

enum {
    /* With more neighbours than this for one run, or more touching runs than this for a group of
     * runs, the leaf may be in a pile. */
    MOST_NEIGHBOURS = 96,
    MOST_PAIRS = 512,
    RUNS_PER_GROUP = 16,

    MAX_PAIRS = RUNS_PER_LEAF / RUNS_PER_GROUP * MOST_PAIRS,
    NEARBY_PLACES = (MAX_NEARBY + 2) * LANES, /* the two more keep columns off one cache set */
};

/* A copy of the nearby runs, in which a place is a run's number times LANES plus a lane. */
typedef struct Neighbourhood {
    _Alignas(64) float x[NEARBY_PLACES], y[NEARBY_PLACES];
    float radius[NEARBY_PLACES], mass[NEARBY_PLACES];
    /* The places near each of the leaf's runs in turn. A run gets only what comes after it. */
    int32_t neighbours[(MAX_PAIRS + 1) * LANES];
    int32_t starts[RUNS_PER_LEAF + 1];
} Neighbourhood;

INLINE Bodies eight_at(const Neighbourhood *hood, size_t place) {
    return (Bodies){FLOATS(hood->x + place), FLOATS(hood->y + place), FLOATS(hood->radius + place),
                    FLOATS(hood->mass + place)};
}

INLINE Bodies one_at(const Neighbourhood *hood, size_t place) {
    return (Bodies){all(hood->x[place]), all(hood->y[place]), all(hood->radius[place]),
                    all(hood->mass[place])};
}

INLINE void copy_bodies(const World *world, const Nearby *nearby, Neighbourhood *hood,
                        bool weighs) {
    const Run *runs = world->tree->runs;
    for (size_t i = 0, count = nearby->count; i < count; i++) {
        Bodies bodies = bodies_of(world, &runs[nearby->run[i]], weighs);
        FLOATS(hood->x + i * LANES) = bodies.x, FLOATS(hood->y + i * LANES) = bodies.y;
        FLOATS(hood->radius + i * LANES) = bodies.radius;
        if (weighs) FLOATS(hood->mass + i * LANES) = bodies.mass;
    }
}

/* A bit for each nearby run, and room to read a word from any of them. */
typedef uint8_t Touching[MAX_NEARBY / LANES + sizeof(uint64_t)];

INLINE void find_touching(Nearby *nearby, int32_t own_count, Touching *touching) {
    for (int32_t own = 0; own < own_count; own += LANES) {
        UNROLLED for (int i = 0; i < LANES; i++) memset(touching[own + i], 0, sizeof *touching);
        for (size_t other = own, count = nearby->count; other < count; other += LANES) {
            uint8_t masks[LANES];
            UNROLLED for (int i = 0; i < LANES; i++) masks[i] =
                nearby_touching(nearby, (int32_t)other, boxes_get(nearby_boxes(nearby), own + i));
            UNROLLED for (int i = 0; i < LANES; i++) touching[own + i][other / LANES] = masks[i];
        }
    }
}

/* Pairs of touching runs, as a column for each side. */
typedef struct Pairs {
    uint8_t own[MAX_PAIRS + MAX_NEARBY + LANES];
    int32_t other[MAX_PAIRS + MAX_NEARBY + LANES];
} Pairs;

/* Appends the later runs that touch one, and returns the new length. It writes 8 past that. */
INLINE size_t list_touching(const uint8_t *touching, uint32_t own, uint32_t count, Pairs *pairs,
                            size_t length) {
    enum { BITS = 56 }; /* what is left of a word after any shift */
    uint32_t first = own + 1;
    do {
        uint64_t bits;
        memcpy(&bits, touching + first / LANES, sizeof bits);
        bits = bits >> first % LANES & (((uint64_t)1 << BITS) - 1);
        size_t next = length;
        length += __builtin_popcountll(bits);
        do {
            memset(pairs->own + next, (int)own, LANES);
            UNROLLED for (int i = 0; i < LANES; i++, bits &= bits - 1) pairs->other[next++] =
                (int32_t)(first + lowest_bit(bits)) * LANES;
        } while (bits);
    } while ((first += BITS) < count);
    return length;
}

/* Returns false if the leaf may be in a pile. */
static bool find_neighbours(const Quadtree *tree, Nearby *nearby, int32_t own_count,
                            Neighbourhood *hood) {
    Touching touching[RUNS_PER_LEAF];
    find_touching(nearby, own_count, touching);

    Pairs pairs;
    size_t count = 0, group = 0;
    for (int32_t own = 0; own < own_count; own++) {
        group = own % RUNS_PER_GROUP ? group : count;
        count = list_touching(touching[own], own, nearby->count, &pairs, count);
        if (count - group > MOST_PAIRS) return false;
        hood->starts[own + 1] = (int32_t)count;
    }

    uint8_t masks[MAX_PAIRS + PACK_BATCH];
    for (size_t i = 0; i < count; i++)
        masks[i] = lanes_near(eight_at(hood, pairs.other[i]),
                              boxes_get(nearby_boxes(nearby), pairs.own[i]));
    int32_t ends[1 + MAX_PAIRS + PACK_BATCH];
    ends[0] = hood->starts[0] = 0;
    pack_lanes(tree, masks, pairs.other, (int32_t)count, hood->neighbours, ends + 1);

    bool is_thick = false;
    for (int32_t own = 0; own < own_count; own++) {
        hood->starts[own + 1] = ends[hood->starts[own + 1]];
        is_thick |= hood->starts[own + 1] - hood->starts[own] > MOST_NEIGHBOURS;
    }
    return !is_thick;
}
