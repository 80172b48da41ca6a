#include "sim/navigation/approach.h"
#include "base/maths.h"
#include "sim/navigation/sliding.h"
#include "sim/store/slots.h"
#include <stdlib.h>

enum { MOST_SLIDES = 16, MOST_STEPS = 4096 };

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
    const Walls *walls = approach->search->sectors->walls;
    float stride = distance_of(approach, at);
    for (int slide = 0; slide < MOST_SLIDES && stride > TIE; slide++) {
        Vec2 next = at;
        slide_along(walls, &next, vec_limit(vec_sub(approach->wanted, at), stride), approach->body,
                    true);
        /* It may end a skin too deep in a corner, or slide past the place and up the other side. */
        slide_out(walls, &next, approach->body);
        if (distance_of(approach, next) < distance_of(approach, at) - LEAST_SKIN)
            at = next;
        else
            stride /= 4;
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

static float spacing_of(const Approach *approach) { return greater(approach->body.radius / 2, 4); }

static void try_beside(Approach *approach, Box area, const Wall *wall, Vec2 on, Vec2 normal) {
    Vec2 at = vec_along(on, normal,
                        wall->rounding + radius_to_fit(approach->body.radius, on, FIT_OF_BENDS));
    if (boxes_touch(box_around(at, spacing_of(approach)), area) &&
        distance_of(approach, at) < approach->least + spacing_of(approach) &&
        walls_deepest(approach->search->sectors->walls, at, approach->body) == NO_SLOT &&
        is_reached(approach->search, at))
        try_from(approach, at);
}

/* A room with no bends may have many nooks, so this tries places all round each wall. */
static void try_faces(Approach *approach, Box area) {
    const Walls *walls = approach->search->sectors->walls;
    Slots nearby = {0};
    float spacing = spacing_of(approach);
    walls_within(walls, box_grown(area, approach->body.radius + 1), &nearby);
    for (int32_t i = 0; i < nearby.count; i++) {
        const Wall *wall = &walls->by_slot[nearby.items[i]];
        for (int32_t edge = 0; edge < wall->count; edge++) {
            Vec2 start = wall->corner[edge],
                 along = vec_sub(wall->corner[(edge + 1) % wall->count], start);
            int steps = (int)lesser(vec_length(along) / spacing, MOST_STEPS) + 1;
            for (int step = 0; wall->count > 1 && step <= steps; step++)
                try_beside(approach, area, wall,
                           vec_along(start, along, (float)step / (float)steps), wall->normal[edge]);
            steps = (int)lesser((float)TAU * (wall->rounding + approach->body.radius) / spacing,
                                MOST_STEPS) +
                    1;
            for (int step = 0; step < steps; step++)
                try_beside(approach, area, wall, start,
                           maths_direction((float)(TAU * step / steps)));
        }
    }
    memory_free(nearby.items);
}

typedef struct Ranked {
    float distance;
    Sector *sector;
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
        Sector *sector = search->reached.items[i];
        ranked[i] = (Ranked){
            distance_of(&approach, box_closest(square_box(sector->square), wanted)), sector};
    }
    qsort(ranked, count, sizeof *ranked, by_distance);
    try_from(&approach, from);
    for (int32_t i = 0; i < count && ranked[i].distance <= approach.least + TIE; i++) {
        Sector *sector = ranked[i].sector;
        for (int32_t point = 0; point < sector->graph.count; point++)
            if (search_distance(search, sector, point) < NO_WAY)
                try_from(&approach, sector_point(sector, point).at);
        try_faces(&approach, square_box(sector->square));
    }
    memory_free(ranked);
    return approach.goal.count ? approach.goal : (Goal){{from}, 1, NO_SLOT};
}
