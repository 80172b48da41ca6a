/* The vector code, built once for each width. Every build gives the same bits. */
#pragma once
#include "sim/quadtree.h"
#include "sim/query.h"

/* Passes an entity that has all of `flags`, none of `none_of` in its friend mask, and one of
 * `any_of` unless that is 0. */
typedef struct Filter {
    uint32_t flags, none_of, any_of;
} Filter;

Filter filter_for(const World *world, const Query *query);

typedef struct Hit {
    int32_t attacker, victim;
    float time; /* a fraction of the tick */
} Hit;

typedef struct Hits {
    _Alignas(64) Hit *items;
    int32_t count, capacity;
} Hits;

typedef struct Kernels {
    void (*build_subtree)(Quadtree *tree, Job *job);
    void (*refit_leaf)(const World *world, Node *leaf);
    void (*separate_leaf)(const World *world, const Node *leaf);
    void (*sense_leaf)(const World *world, const Node *leaf);
    void (*flock_leaf)(const World *world, const Node *leaf);
    /* Adds each attacker's hits, earliest first. */
    void (*sweep_leaf)(const World *world, const Node *leaf, Hits *hits);
    /* Adds the slots in the query's shape to `found`, ascending. */
    void (*collect)(const World *world, const Query *query, Filter filter, Slots *found);
    /* The closest centre, or for a ray the first circle along it. Ties go to the lower slot. */
    int32_t (*nearest)(const World *world, const Query *query, Filter filter);
} Kernels;

extern const Kernels kernels_narrow, kernels_wide;
