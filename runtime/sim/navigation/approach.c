#include "sim/navigation/approach.h"
#include "sim/navigation/sliding.h"
#include "sim/store/slots.h"
#include <stdlib.h>

enum { MOST_SLIDES = 6 };

/* Places whose distances differ by less than this are as good as each other. */
#define TIE 0.25f

typedef struct Approach {
    Search *search;
    Body body;
    Vec2 wanted;
    float least;
    Goal goal;
} Approach;

static float distance_of(const Approach *approach, Vec2 at) {
    return vec_length(vec_sub(approach->wanted, at));
}

/* Slides toward the goal from a place that can be reached, for as long as that brings it closer. */
static void try_from(Approach *approach, Vec2 at) {
    for (int slide = 0; slide < MOST_SLIDES; slide++) {
        Vec2 next = at;
        slide_along(approach->search->sectors->walls, &next, vec_sub(approach->wanted, at),
                    approach->body, true);
        if (distance_of(approach, next) >= distance_of(approach, at) - LEAST_SKIN) break;
        at = next;
    }
    Goal *goal = &approach->goal;
    float distance = distance_of(approach, at);
    if (distance > approach->least + TIE ||
        walls_deepest(approach->search->sectors->walls, at, approach->body) != NO_SLOT)
        return;
    if (distance < approach->least - TIE) approach->least = distance, goal->count = 0;
    for (int32_t end = 0; end < goal->count; end++)
        if (vec_length(vec_sub(goal->ends[end], at)) < approach->body.radius + 1) return;
    if (goal->count < MOST_ENDS) goal->ends[goal->count++] = at;
}

static bool is_reached(Search *search, Vec2 at) {
    return search_straight(search, at).total < NO_WAY || search_leg(search, at, at).total < NO_WAY;
}

/* The far side of a room may be nearer than any place that a slide from its bends comes to. */
static void try_faces(Approach *approach, Box area) {
    const Walls *walls = approach->search->sectors->walls;
    Slots nearby = {0};
    walls_within(walls, box_grown(area, approach->body.radius + 1), &nearby);
    for (int32_t i = 0; i < nearby.count; i++) {
        const Wall *wall = &walls->by_slot[nearby.items[i]];
        for (int32_t edge = 0; edge < wall->count && wall->count > 1; edge++) {
            Vec2 start = wall->corner[edge],
                 along = vec_sub(wall->corner[(edge + 1) % wall->count], start);
            float share = clamped(
                vec_dot(vec_sub(approach->wanted, start), along) / vec_dot(along, along), 0, 1);
            Vec2 at = vec_along(start, along, share);
            at = vec_along(at, wall->normal[edge],
                           wall->rounding + radius_to_fit(approach->body.radius, at, FIT_OF_BENDS));
            if (distance_of(approach, at) < approach->least + TIE &&
                slide_out(walls, &at, approach->body) && is_reached(approach->search, at))
                try_from(approach, at);
        }
    }
    memory_free(nearby.items);
}

typedef struct Ranked {
    float distance;
    const Sector *sector;
} Ranked;

static int by_distance(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    Square p = a->sector->square, q = b->sector->square;
    double difference = a->distance != b->distance ? a->distance - b->distance
                        : p.top != q.top           ? p.top - q.top
                                                   : p.left - q.left;
    return (difference > 0) - (difference < 0);
}

Goal approach_find(Search *search, Sectors *sectors, Vec2 from, Vec2 wanted) {
    search_start(search, sectors, (Goal){{from}, 1, NO_SLOT}, box_around(from, 0));
    search_until(search, NO_WAY);
    Approach approach = {search, {sectors->radius, NO_SLOT}, wanted, INFINITY, {.skip = NO_SLOT}};
    int32_t count = search->reached.count;
    Ranked *ranked = memory_take(count, sizeof *ranked);
    for (int32_t i = 0; i < count; i++) {
        const Sector *sector = search->reached.items[i];
        ranked[i] = (Ranked){
            distance_of(&approach, box_closest(square_box(sector->square), wanted)), sector};
    }
    qsort(ranked, count, sizeof *ranked, by_distance);
    try_from(&approach, from);
    for (int32_t i = 0; i < count && ranked[i].distance <= approach.least + TIE; i++) {
        const Sector *sector = ranked[i].sector;
        for (int32_t point = 0; point < sector->graph.count; point++)
            if (search_distance(search, sector, point) < NO_WAY)
                try_from(&approach, sector_point(sector, point).at);
        try_faces(&approach, square_box(sector->square));
    }
    memory_free(ranked);
    return approach.goal.count ? approach.goal : (Goal){{from}, 1, NO_SLOT};
}
