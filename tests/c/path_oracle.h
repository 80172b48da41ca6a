/* Shortest ways by brute force, in doubles and with none of the runtime's geometry. Arcs are stood
 * in for by polygons just outside them, so a way that this finds is one that the body fits. */
#pragma once
#include "base/memory.h"
#include "sim_levels.h"
#include <complex.h>

#define ARC_ERROR 0.02
#define ROUNDING_ERROR 1e-6

typedef double complex Point;

/* A convex polygon whose corners go by rising angle, or a circle round one corner. */
typedef struct Obstacle {
    int count;
    Point corner[MAX_CORNERS], normal[MAX_CORNERS];
    double rounding, left, top, right, bottom;
} Obstacle;

typedef struct Node {
    Point at, before, after; /* and the normals of the two edges that meet there */
    double distance;
} Node;

typedef struct Link {
    int a, b;
    double length;
} Link;

typedef struct Oracle {
    double radius;
    int count, last_blocker;
    Obstacle obstacles[MOST_WALLS];
    LIST_OF(Node) nodes;
    LIST_OF(Link) links;
    Point source;
    double slack;
} Oracle;

static inline Point point_of(Vec2 at) { return CMPLX(at.x, at.y); }
static inline double dot(Point a, Point b) { return creal(a) * creal(b) + cimag(a) * cimag(b); }
static inline double cross(Point a, Point b) { return creal(a) * cimag(b) - cimag(a) * creal(b); }
static inline double length_of(Point a) { return sqrt(dot(a, a)); }

static inline double point_to_segment(Point at, Point from, Point to) {
    double along = dot(at - from, to - from), squared = dot(to - from, to - from);
    Point nearest = along <= 0         ? from
                    : along >= squared ? to
                                       : from + (to - from) * (along / squared);
    return length_of(at - nearest);
}

static inline bool straddles(Point a, Point b, Point from, Point to) {
    return cross(to - from, a - from) * cross(to - from, b - from) < -ROUNDING_ERROR;
}

static inline bool comes_within(const Obstacle *obstacle, Point from, Point to, double radius) {
    double reach = obstacle->rounding + radius - ROUNDING_ERROR;
    bool is_inside = obstacle->count > 1;
    for (int i = 0; i < obstacle->count; i++) {
        Point a = obstacle->corner[i], b = obstacle->corner[(i + 1) % obstacle->count];
        is_inside &= cross(b - a, from - a) > 0;
        if (point_to_segment(a, from, to) < reach || point_to_segment(from, a, b) < reach ||
            point_to_segment(to, a, b) < reach ||
            (straddles(a, b, from, to) && straddles(from, to, a, b)))
            return true;
    }
    return is_inside;
}

static inline bool oracle_is_clear(Oracle *oracle, Point from, Point to, double radius) {
    if (comes_within(&oracle->obstacles[oracle->last_blocker], from, to, radius)) return false;
    double left = fmin(creal(from), creal(to)) - radius,
           right = fmax(creal(from), creal(to)) + radius;
    double top = fmin(cimag(from), cimag(to)) - radius,
           bottom = fmax(cimag(from), cimag(to)) + radius;
    for (int i = 0; i < oracle->count; i++) {
        const Obstacle *it = &oracle->obstacles[i];
        if (it->top < bottom && it->bottom > top && it->left < right && it->right > left &&
            comes_within(it, from, to, radius))
            return oracle->last_blocker = i, false;
    }
    return true;
}

static inline bool oracle_fits(Oracle *oracle, Point at, double radius) {
    return oracle_is_clear(oracle, at, at, radius);
}

static inline Obstacle obstacle_of(const Shape *shape) {
    bool is_round = shape->form == CIRCLE;
    Obstacle it = {.count = is_round                  ? 1
                            : shape->form == TRIANGLE ? 3
                                                      : 4,
                   .rounding = is_round ? shape->half.x : 0,
                   INFINITY,
                   INFINITY,
                   -INFINITY,
                   -INFINITY};
    for (int i = 0; i < it.count; i++) {
        Point edge = point_of(shape->corners[(i + 1) % it.count]) - point_of(shape->corners[i]);
        Point at = it.corner[i] =
            point_of(shape->at) + (is_round ? 0 : point_of(shape->corners[i]));
        it.normal[i] = is_round ? 1 : -I * edge / length_of(edge);
        it.left = fmin(it.left, creal(at) - it.rounding);
        it.right = fmax(it.right, creal(at) + it.rounding);
        it.top = fmin(it.top, cimag(at) - it.rounding);
        it.bottom = fmax(it.bottom, cimag(at) + it.rounding);
    }
    return it;
}

/* The angle from the normal before a corner to the one after it. */
static inline double turn_at(const Obstacle *it, int corner) {
    return it->count == 1
               ? 2 * acos(-1)
               : carg(it->normal[corner] / it->normal[(corner + it->count - 1) % it->count]);
}

static inline void add_nodes(Oracle *oracle, const Obstacle *it, int corner) {
    double reach = it->rounding + oracle->radius, turn = turn_at(it, corner);
    int pieces = (int)ceil(turn / (2 * acos(reach / (reach + ARC_ERROR))));
    Point half = cexp(-I * turn / pieces / 2), after = it->normal[corner];
    for (int piece = 0; piece < pieces; piece++, after *= half * half) {
        Point at = it->corner[corner] + after * half * (reach / creal(half));
        if (oracle_fits(oracle, at, oracle->radius))
            LIST_PUSH(oracle->nodes, (Node){at, after * half * half, after, INFINITY});
    }
}

static inline bool is_tangent(const Node *node, Point way) {
    return dot(way, node->before) * dot(way, node->after) <= ROUNDING_ERROR;
}

/* Enough for `oracle_is_clear` and `oracle_fits`. */
static inline void oracle_take_walls(Oracle *oracle, const Level *level) {
    oracle->count = level->count, oracle->last_blocker = 0;
    for (int i = 0; i < level->count; i++) oracle->obstacles[i] = obstacle_of(&level->shapes[i]);
}

static inline void oracle_build(Oracle *oracle, const Level *level, double radius) {
    oracle_take_walls(oracle, level);
    oracle->radius = radius, oracle->nodes.count = oracle->links.count = 0;
    for (int i = 0; i < oracle->count; i++)
        for (int corner = 0; corner < oracle->obstacles[i].count; corner++)
            add_nodes(oracle, &oracle->obstacles[i], corner);
    const Node *nodes = oracle->nodes.items;
    for (int a = 0; a < oracle->nodes.count; a++)
        for (int b = 0; b < a; b++) {
            Point way = nodes[b].at - nodes[a].at;
            if (is_tangent(&nodes[a], way) && is_tangent(&nodes[b], way) &&
                oracle_is_clear(oracle, nodes[a].at, nodes[b].at, radius))
                LIST_PUSH(oracle->links, (Link){a, b, length_of(way)});
        }
}

static inline void oracle_free(Oracle *oracle) {
    memory_free(oracle->nodes.items);
    memory_free(oracle->links.items);
    memset(oracle, 0, sizeof *oracle);
}

/* An end may lie between an arc and its polygon, where nothing is tangent. */
static inline bool sees(Oracle *oracle, const Node *node, Point end) {
    Point way = end - node->at;
    return (is_tangent(node, way) || dot(way, way) < TILE * TILE) &&
           oracle_is_clear(oracle, node->at, end, oracle->radius - oracle->slack);
}

/* On the first and the last leg of a way, the body may overlap walls by `slack`. */
static inline void oracle_spread_from(Oracle *oracle, Point source, double slack) {
    Node *nodes = oracle->nodes.items;
    oracle->source = source, oracle->slack = slack;
    for (int i = 0; i < oracle->nodes.count; i++)
        nodes[i].distance =
            sees(oracle, &nodes[i], source) ? length_of(nodes[i].at - source) : INFINITY;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = -oracle->links.count; i < oracle->links.count; i++) {
            Link link = oracle->links.items[i < 0 ? -1 - i : i];
            double *a = &nodes[link.a].distance, *b = &nodes[link.b].distance;
            if (*a + link.length < *b) *b = *a + link.length, has_changed = true;
            if (*b + link.length < *a) *a = *b + link.length, has_changed = true;
        }
    }
}

/* From the source, or INFINITY. */
static inline double oracle_distance(Oracle *oracle, Point to) {
    if (oracle_is_clear(oracle, oracle->source, to, oracle->radius - oracle->slack))
        return length_of(to - oracle->source);
    double least = INFINITY;
    for (int i = 0; i < oracle->nodes.count; i++) {
        const Node *node = &oracle->nodes.items[i];
        if (node->distance >= least) continue;
        double length = node->distance + length_of(to - node->at);
        if (length < least && sees(oracle, node, to)) least = length;
    }
    return least;
}

static inline double nearer_of(Oracle *oracle, Point goal, Point at, double least) {
    bool is_better = length_of(at - goal) < least && oracle_fits(oracle, at, oracle->radius) &&
                     oracle_distance(oracle, at) < INFINITY;
    return is_better ? length_of(at - goal) : least;
}

/* How near to a goal the source can get, if that is under `least`. It tries the goal, and a place
 * at every pixel round every wall. */
static inline double oracle_approach(Oracle *oracle, Point goal, double least) {
    least = nearer_of(oracle, goal, goal, least);
    for (const Obstacle *it = oracle->obstacles; it < oracle->obstacles + oracle->count; it++) {
        double reach = it->rounding + oracle->radius;
        if (least <= 0 || !comes_within(it, goal, goal, oracle->radius + least)) continue;
        for (int i = 0; i < it->count; i++) {
            Point out = it->normal[i] * reach,
                  edge = it->corner[(i + 1) % it->count] - it->corner[i];
            for (double angle = turn_at(it, i); angle > 0; angle -= 1 / reach)
                least = nearer_of(oracle, goal, it->corner[i] + out * cexp(-I * angle), least);
            for (double share = 0; share < 1; share += 1 / fmax(length_of(edge), 1))
                least = nearer_of(oracle, goal, it->corner[i] + out + edge * share, least);
        }
    }
    return least;
}

/* A random place with room for this radius. */
static inline Vec2 place_for(Oracle *oracle, const Level *level, double radius) {
    for (;;) {
        Vec2 at = anywhere_in(level), from = vec_sub(at, level->origin);
        /* Only the middle of a tile has room for a body as wide as its corridor. */
        if (!below(4))
            at = vec_add(level->origin, (Vec2){(floorf(from.x / TILE) + 0.5f) * TILE,
                                               (floorf(from.y / TILE) + 0.5f) * TILE});
        if (oracle_fits(oracle, point_of(at), radius)) return at;
    }
}
