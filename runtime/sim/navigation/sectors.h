/* The world as a body of one radius can cross it. It is cut into square sectors, each with a
 * bounded number of walls' corners. A sector knows the shortest ways between its bends and its
 * portals, the points on its border that lead to the next.
 *
 * All of this follows from the walls alone. It is worked out when first needed, and forgotten only
 * where walls change. */
#pragma once
#include "sim/navigation/bends.h"

/* Whole numbers add up to the same in any order, so no result depends on how a search went. */
typedef int32_t Length;
enum { LENGTHS_IN_A_PIXEL = 16, NO_WAY = (1 << 30) - 1 };

static inline Length length_between(Vec2 a, Vec2 b) {
    float length = vec_length(vec_sub(a, b)) * LENGTHS_IN_A_PIXEL;
    return length < 0x1p29f ? (Length)length + 1 : NO_WAY;
}

typedef struct Sector Sector;

typedef struct Portal {
    Vec2 at;
    Sector *beyond;
    int32_t twin;    /* the same point among the portals of `beyond` */
    uint32_t serial; /* which `beyond` had when `twin` was found */
} Portal;

typedef LIST_OF(Portal) Portals;

typedef struct Edge {
    int32_t to;
    Length length;
} Edge;

/* A sector's points are its portals, and then its bends. */
typedef struct Graph {
    int32_t count, stride; /* of its points, and of a row of `ways` */
    Vec2 *places;
    int32_t *first_edge;
    LIST_OF(Edge) edges;
    Length *ways;     /* a row for each point: how far it is from each portal */
    Length *distance; /* for the current search */
    bool *is_pending; /* for each portal, in that search */
    Length *least;    /* each point's distance by way of any portal, or -1 until that is asked */
    bool has_least;
} Graph;

struct Sector {
    uint32_t search, serial;
    Length key;
    bool is_ready;  /* its portals and graph are right */
    bool is_seeded; /* in its last search, it was next to the goal */
    bool is_known, has_bends;
    Portals portals;
    Graph graph;
    Sector *children; /* four, if it is split */
    Square square;
    Bends bends;
};

typedef LIST_OF(Sector *) SectorList;

typedef struct Sectors {
    const Walls *walls;
    float radius;
    Sector root, *top;
    uint32_t serials;
} Sectors;

void sectors_start(Sectors *sectors, const Walls *walls, float radius);
void sectors_free(Sectors *sectors);
/* Call for each place where a wall has come or gone. */
void sectors_forget(Sectors *sectors, Box changed);
/* Adds those that touch a box, and that the list does not have yet. */
void sectors_touching(Sectors *sectors, Box box, SectorList *found);
const Bends *sector_bends(Sectors *sectors, Sector *sector);
void sector_prepare(Sectors *sectors, Sector *sector);

static inline Bend sector_point(const Sector *sector, int32_t point) {
    return point < sector->portals.count ? (Bend){.at = sector->portals.items[point].at}
                                         : sector->bends.items[point - sector->portals.count];
}
