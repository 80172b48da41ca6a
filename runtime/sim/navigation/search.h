/* How far each point is from a goal, worked out from the goal outwards as far as is asked. It goes
 * a sector at a time, by their portals alone. */
#pragma once
#include "sim/navigation/sectors.h"

enum { MOST_ENDS = 8 };

/* Places where the body fits, any of which will do. */
typedef struct Goal {
    Vec2 ends[MOST_ENDS];
    int32_t count;
    int32_t skip; /* a wall that is itself the goal, or NO_SLOT */
} Goal;

typedef struct Queued {
    Length key;
    Sector *sector;
} Queued;

typedef struct Search {
    Sectors *sectors; /* NULL once the walls have changed */
    Goal goal;
    uint32_t number;
    bool is_seeded;
    Box asking;
    LIST_OF(Queued) heap;
    SectorList reached, nearby;
    LIST_OF(float) scratch;
} Search;

/* The next straight part of a way. */
typedef struct Leg {
    Vec2 to;
    Length total, beyond; /* the whole way, or NO_WAY; and what is left after this leg */
} Leg;

#define NO_LEG ((Leg){.total = NO_WAY, .beyond = NO_WAY})

void search_free(Search *search);
/* Goes on with the last search, if that had the same goal. Legs may be asked for from within
 * `asking`. */
void search_start(Search *search, Sectors *sectors, Goal goal, Box asking);
/* Goes on until no way of up to this length can be bettered. Returns the length up to which that
 * now holds, which is NO_WAY once it has reached all that it can. */
Length search_until(Search *search, Length length);
/* The leg straight to the goal, if there is one. It needs no searching. */
Leg search_straight(const Search *search, Vec2 from);
/* The same, to one of its ends. */
Leg search_leg_to_end(const Search *search, Vec2 from, Vec2 end, Blockers *blockers);
/* The best leg that is known so far. `kept` is a point that it was heading for, or else `from`. */
Leg search_leg(Search *search, Vec2 from, Vec2 kept);
/* The same, much sooner, from a point that a leg has led to. Fails if that is no longer a
 * sector's point. */
bool search_leg_onward(Search *search, Vec2 from, Leg *leg);
/* The best leg that there is. */
Leg search_best_leg(Search *search, Vec2 from, Vec2 kept);
Length search_distance(const Search *search, Sector *sector, int32_t point);
