/* The vector code, built once for each width. Every build gives the same bits. */
#pragma once
#include "sim/spatial/quadtree.h"
#include "sim/spatial/query.h"

/* Passes an entity that has all of `flags`, none of `none_of` in its friend mask, and one of
 * `any_of` unless that is 0. */
typedef struct Filter {
    uint32_t flags, none_of, any_of;
} Filter;

static inline Filter filter_by(Relation relation, uint32_t friends, uint32_t foes, uint32_t flags) {
    if (relation == RELATION_ANY) return (Filter){flags, 0, 0};
    if (relation == RELATION_NEUTRAL) return (Filter){flags, friends | foes, 0};
    Filter filter = relation == RELATION_ENEMY ? (Filter){flags, friends, foes & ~friends}
                                               : (Filter){flags, 0, friends};
    return filter.any_of ? filter : (Filter){flags, 1, 1};
}

static inline Filter filter_for(const World *world, const Query *query) {
    uint32_t flags = query->flags ? query->flags : IS_TANGIBLE;
    if (query->relation == RELATION_ANY) return (Filter){flags, 0, 0};
    return filter_by(query->relation, world->friends[query->asker], world->foes[query->asker],
                     flags);
}

enum { MOMENT_BITS = 22, MOMENTS = 1 << MOMENT_BITS }; /* in a tick */

typedef struct Hit {
    int32_t attacker, victim, moment;
} Hit;

typedef LIST_OF(Hit) HitList;

/* Most contacts are under way as the tick starts, and those need no sorting. */
typedef struct Hits {
    _Alignas(64) HitList at_once, later;
} Hits;

struct Impacts;

typedef struct Kernels {
    Task *measure_chunk, *count_chunk, *scatter_chunk; /* on a TopSort */
    void (*build_subtree)(Quadtree *tree, Job *job);
    void (*refit_leaf)(const World *world, Node *leaf);
    void (*separate_leaf)(const World *world, const Node *leaf);
    void (*sense_leaf)(const World *world, const Node *leaf);
    void (*flock_leaf)(const World *world, const Node *leaf);
    /* `first` is a multiple of LANES. */
    void (*move_slots)(const World *world, int32_t first, int32_t end, struct Impacts *impacts);
    void (*sweep_leaf)(const World *world, const Node *leaf, Hits *hits);
    /* Adds the slots in the query's shape to `found`, ascending. */
    void (*collect)(const World *world, const Query *query, Filter filter, Slots *found);
    /* The closest centre, or for a ray the first circle along it. Ties go to the lower slot. */
    int32_t (*nearest)(const World *world, const Query *query, Filter filter);
} Kernels;

extern const Kernels kernels_narrow, kernels_wide;
