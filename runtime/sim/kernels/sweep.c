/* Finds contacts, sweeping both bodies over the tick. */
#include "sim/access.h"
#include "sim/kernels/walk.h"
#include "sim/recent_hits.h"
#include <stdlib.h>

enum { LONGEST_INSERTION_SORT = 16 };

static Filter filter_of(const World *world, int32_t slot) {
    return filter_for(world,
                      &(Query){.asker = slot, .relation = (Relation)TRAIT(world, slot, hits)});
}

static int compare_hits(const void *first, const void *second) {
    const Hit *a = first, *b = second;
    return a->time != b->time ? (a->time > b->time) - (a->time < b->time) : a->victim - b->victim;
}

static void sort_hits(Hit *hits, int32_t count) {
    if (count > LONGEST_INSERTION_SORT) {
        qsort(hits, count, sizeof *hits, compare_hits);
        return;
    }
    for (int32_t next = 1, place; next < count; next++) {
        Hit hit = hits[next];
        for (place = next; place && hits[place - 1].time > hit.time; place--)
            hits[place] = hits[place - 1];
        hits[place] = hit;
    }
}

typedef struct Attacker {
    int32_t slot;
    Vec2 from, way;
    float radius;
    Box box;
    Filter filter;
} Attacker;

INLINE Attacker attacker_at(const Run *run, unsigned lane, Filter filter) {
    Vec2 from = {run->from_x[lane], run->from_y[lane]}, to = {run->x[lane], run->y[lane]};
    float radius = run->radius[lane];
    Box box = box_union(box_around(from, radius), box_around(to, radius));
    return (Attacker){lane_slot(run, lane), from, vec_sub(to, from), radius, box, filter};
}

INLINE void sweep_against(const Attacker *attacker, const Run *run, Hits *hits) {
    Floats x = FLOATS(run->from_x), y = FLOATS(run->from_y);
    Floats time = lanes_entry(
        attacker->from.x - x, attacker->from.y - y, attacker->way.x - (FLOATS(run->x) - x),
        attacker->way.y - (FLOATS(run->y) - y), attacker->radius + FLOATS(run->radius));
    LIST_RESERVE(*hits, LANES);
    EACH_LANE(lane, lanes_mask(time <= 1) & lanes_passing(run, attacker->filter))
    hits->items[hits->count++] = (Hit){attacker->slot, lane_slot(run, lane), time[lane]};
}

/* Drops what it may not hit from the hits since `first`, and orders the rest. */
INLINE void finish_attacker(const World *world, const Attacker *attacker, int32_t first,
                            Hits *hits) {
    if (world->recent_hits.count || !(attacker->filter.none_of & world->friends[attacker->slot])) {
        bool is_shot = world->flags[attacker->slot] & IS_PROJECTILE;
        int32_t owner = is_shot ? slot_of(world, world->owner[attacker->slot]) : NO_SLOT;
        int32_t kept = first;
        for (int32_t i = first; i < hits->count; i++) {
            Hit hit = hits->items[i];
            if (hit.victim != hit.attacker && hit.victim != owner &&
                !recent_hits_has(world, hit.attacker, hit.victim))
                hits->items[kept++] = hit;
        }
        hits->count = kept;
    }
    if (hits->count - first > 1) sort_hits(hits->items + first, hits->count - first);
}

INLINE void sweep_among(const Quadtree *tree, const Attacker *attacker, Nearby *close, Hits *hits) {
    EACH_TOUCHING(i, nearby_boxes(close), 0, close->count, attacker->box)
    sweep_against(attacker, &tree->runs[close->run[i]], hits);
}

static void sweep_from_the_root(const Quadtree *tree, const Attacker *attacker, Hits *hits) {
    Walk walk;
    Nearby close;
    walk_start(&walk, tree, attacker->box, attacker->filter);
    while (walk.depth) {
        nearby_fill(&close, &walk);
        sweep_among(tree, attacker, &close, hits);
    }
}

/* `nearby` is NULL when too many runs were near the leaf to list. */
static void sweep_run(const World *world, int32_t number, const Filter *filters, Nearby *nearby,
                      Hits *hits) {
    const Quadtree *tree = world->tree;
    const Run *run = &tree->runs[number];
    Nearby close;
    close.count = 0;
    if (nearby) {
        const Box box = boxes_get(tree->run_boxes, number);
        EACH_TOUCHING(i, nearby_boxes(nearby), 0, nearby->count, box)
        nearby_add(&close, boxes_get(nearby_boxes(nearby), i), nearby->run[i]);
        if (!close.count) return;
    }
    EACH_LANE(lane, lanes_with(run, ATTACKS)) {
        Attacker attacker = attacker_at(run, lane, filters[lane]);
        int32_t first = hits->count;
        if (nearby)
            sweep_among(tree, &attacker, &close, hits);
        else
            sweep_from_the_root(tree, &attacker, hits);
        finish_attacker(world, &attacker, first, hits);
    }
}

void KERNEL(sweep_leaf)(const World *world, const Node *leaf, Hits *hits) {
    const Quadtree *tree = world->tree;
    Filter filters[LEAF_LIMIT / LANES][LANES], any = {.flags = IS_TANGIBLE};
    bool hits_any_side = false;
    for (int i = 0; i < leaf->count; i++) {
        const Run *run = &tree->runs[leaf->first + i];
        EACH_LANE(lane, lanes_with(run, ATTACKS)) {
            Filter filter = filters[i][lane] = filter_of(world, lane_slot(run, lane));
            hits_any_side |= !filter.any_of;
            any.any_of |= filter.any_of & ~filter.none_of;
        }
    }
    if (hits_any_side)
        any.any_of = 0;
    else if (!any.any_of)
        return;

    Walk walk;
    Nearby nearby;
    walk_start(&walk, tree, leaf->box, any);
    nearby_fill(&nearby, &walk);
    for (int i = 0; i < leaf->count && nearby.count; i++)
        sweep_run(world, leaf->first + i, filters[i], walk.depth ? NULL : &nearby, hits);
}
