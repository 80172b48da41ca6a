/* Eight lanes at a time. Only operations that round the same way everywhere are allowed here. */
#pragma once
#include "sim/kernels.h"
#include "sim/quadtree_cells.h"

#ifdef __AVX2__
#include <immintrin.h>
#define KERNEL(name) name##_wide
#else
#define KERNEL(name) name##_narrow
#endif

#define INLINE static inline __attribute__((always_inline))
#define EACH_LANE(lane, mask) \
    for (unsigned lane##_left = (mask), lane; \
         lane##_left && ((lane) = __builtin_ctz(lane##_left), true); \
         lane##_left &= lane##_left - 1)

typedef float Floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t Ints __attribute__((vector_size(32), aligned(4), may_alias));

#define FLOATS(address) (*(Floats *)(address))
#define INTS(address) (*(Ints *)(address))
#define SHUFFLE __builtin_shufflevector

INLINE Floats all(float value) {
    return (Floats){value, value, value, value, value, value, value, value};
}

#ifdef __AVX2__
INLINE Floats lanes_min(Floats a, Floats b) { return _mm256_min_ps(a, b); }
INLINE Floats lanes_max(Floats a, Floats b) { return _mm256_max_ps(a, b); }
INLINE Floats lanes_sqrt(Floats a) { return _mm256_sqrt_ps(a); }
INLINE Ints lanes_gather(Ints a, Ints lanes) {
    return (Ints)_mm256_permutevar8x32_ps((Floats)a, (__m256i)lanes);
}
/* A bit for each lane where a comparison holds. */
INLINE unsigned lanes_mask(Ints truth) { return _mm256_movemask_ps((Floats)truth); }
#else
#define LANEWISE(expression) \
    __typeof__(a) result; \
    for (int lane = 0; lane < LANES; lane++) result[lane] = expression; \
    return result
INLINE Floats lanes_min(Floats a, Floats b) { LANEWISE(lesser(a[lane], b[lane])); }
INLINE Floats lanes_max(Floats a, Floats b) { LANEWISE(greater(a[lane], b[lane])); }
INLINE Floats lanes_sqrt(Floats a) { LANEWISE(sqrtf(a[lane])); }
INLINE Ints lanes_gather(Ints a, Ints lanes) { LANEWISE(a[lanes[lane]]); }
INLINE unsigned lanes_mask(Ints truth) {
    unsigned mask = 0;
    for (int lane = 0; lane < LANES; lane++) mask |= truth[lane] & 1 << lane;
    return mask;
}
#endif

INLINE Floats lanes_abs(Floats a) { return (Floats)((Ints)a & INT32_MAX); }
INLINE Floats lanes_where(Ints truth, Floats a) { return (Floats)(truth & (Ints)a); }
INLINE Ints lanes_pick(Ints truth, Ints a, Ints b) { return (truth & a) | (~truth & b); }
INLINE Floats lanes_squared(Floats x, Floats y) { return x * x + y * y; }
INLINE unsigned first_lanes(int count) { return count >= LANES ? 0xff : (1u << count) - 1; }

INLINE Floats min_of_pairs(Floats a, Floats b) {
    return lanes_min(SHUFFLE(a, b, 0, 2, 8, 10, 4, 6, 12, 14),
                     SHUFFLE(a, b, 1, 3, 9, 11, 5, 7, 13, 15));
}

/* The box around eight boxes. */
INLINE Box lanes_box(Floats left, Floats top, Floats right, Floats bottom) {
    Floats halves = min_of_pairs(min_of_pairs(left, top), min_of_pairs(-right, -bottom));
    Floats least = lanes_min(halves, SHUFFLE(halves, halves, 4, 5, 6, 7, 0, 1, 2, 3));
    return (Box){least[0], least[1], -least[2], -least[3]};
}

/* How far each point is outside a box, along each axis. */
INLINE Floats lanes_outside(Floats at, float low, float high) {
    return lanes_max(lanes_max(low - at, at - high), all(0));
}

/* circle_entry for eight lanes. */
INLINE Floats lanes_entry(Floats x, Floats y, Floats way_x, Floats way_y, Floats reach) {
    Floats squared = lanes_squared(way_x, way_y), closing = -(x * way_x + y * way_y);
    Floats aside = x * way_y - y * way_x, inside = reach * reach * squared - aside * aside;
    Floats time = lanes_max((closing - lanes_sqrt(lanes_abs(inside))) / squared, all(0));
    Ints arrives = (closing > 0) & (inside >= 0),
         starts_outside = lanes_squared(x, y) > reach * reach;
    return (Floats)(starts_outside & lanes_pick(arrives, (Ints)time, (Ints)all(INFINITY)));
}

INLINE int32_t lane_slot(const Run *run, unsigned lane) { return run->entry[lane] >> FLAG_BITS; }

INLINE unsigned lanes_with(const Run *run, uint32_t flags) {
    return lanes_mask((INTS(run->entry) & (int32_t)flags) == (int32_t)flags);
}

INLINE unsigned lanes_passing(const Run *run, Filter filter) {
    Ints friends = INTS(run->friends);
    Ints wrong = (~INTS(run->entry) & (int32_t)filter.flags) | (friends & (int32_t)filter.none_of);
    unsigned missing = filter.any_of ? lanes_mask((friends & (int32_t)filter.any_of) == 0) : 0;
    return lanes_mask(wrong == 0) & ~missing;
}

void KERNEL(build_subtree)(Quadtree *tree, Job *job);
void KERNEL(refit_leaf)(const World *world, Node *leaf);
void KERNEL(separate_leaf)(const World *world, const Node *leaf);
void KERNEL(sense_leaf)(const World *world, const Node *leaf);
void KERNEL(flock_leaf)(const World *world, const Node *leaf);
void KERNEL(sweep_leaf)(const World *world, const Node *leaf, Hits *hits);
void KERNEL(collect)(const World *world, const Query *query, Filter filter, Slots *found);
int32_t KERNEL(nearest)(const World *world, const Query *query, Filter filter);
