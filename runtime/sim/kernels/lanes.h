/* Eight lanes at a time. Only operations that round the same way everywhere are allowed here. */
#pragma once
#include "base/prefetch.h"
#include "sim/kernels/kernels.h"
#include "sim/spatial/quadtree_cells.h"

#ifdef WIDE_LANES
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

typedef float Quad __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t QuadInts __attribute__((vector_size(16)));

/* One Vec2, and two. */
typedef int64_t Word __attribute__((aligned(4), may_alias));
typedef int64_t Words __attribute__((vector_size(16)));

typedef struct Points {
    Floats x, y;
} Points;

#define UNROLLED _Pragma("GCC unroll 8")
#define LANE_NUMBERS ((Ints){0, 1, 2, 3, 4, 5, 6, 7})
#define TO_INTS(floats) __builtin_convertvector(floats, Ints)
#define QUAD(address) (*(Quad *)(address))
#define FLOATS(address) (*(Floats *)(address))
#define INTS(address) (*(Ints *)(address))
#define SHUFFLE __builtin_shufflevector

INLINE Floats all(float value) {
    return (Floats){value, value, value, value, value, value, value, value};
}

#ifdef WIDE_LANES
INLINE Floats lanes_min(Floats a, Floats b) { return _mm256_min_ps(a, b); }
INLINE Floats lanes_max(Floats a, Floats b) { return _mm256_max_ps(a, b); }
INLINE Floats lanes_sqrt(Floats a) { return _mm256_sqrt_ps(a); }
INLINE Ints lanes_permute(Ints a, Ints lanes) {
    return (Ints)_mm256_permutevar8x32_ps((Floats)a, (__m256i)lanes);
}
INLINE Quad quad_min(Quad a, Quad b) { return _mm_min_ps(a, b); }
INLINE Floats lanes_join(Quad low, Quad high) { return _mm256_set_m128(high, low); }
INLINE Ints lanes_pick(Ints truth, Ints a, Ints b) {
    return (Ints)_mm256_blendv_ps((Floats)b, (Floats)a, (Floats)truth);
}
/* Lane i gets lane i + `by`, which must be a constant from 0 to 7. */
#define LANES_ROTATED(a, by) \
    ((Floats)_mm256_alignr_epi8((__m256i)((by) < 4 ? SWAPPED_HALVES(a) : (a)), \
                                (__m256i)((by) < 4 ? (a) : SWAPPED_HALVES(a)), (by) % 4 * 4))
#define SWAPPED_HALVES(a) ((Floats)_mm256_permute2f128_ps(a, a, 1))
/* Any number, if there is none. */
INLINE unsigned lowest_bit(uint64_t bits) { return _tzcnt_u64(bits); }
/* A bit for each lane where a comparison holds. */
INLINE unsigned lanes_mask(Ints truth) { return _mm256_movemask_ps((Floats)truth); }
INLINE unsigned quad_mask(QuadInts truth) { return _mm_movemask_ps((Quad)truth); }
#else
#define LANEWISE(expression) \
    __typeof__(a) result; \
    for (unsigned lane = 0; lane < sizeof a / sizeof(float); lane++) result[lane] = expression; \
    return result
INLINE Floats lanes_min(Floats a, Floats b) { LANEWISE(lesser(a[lane], b[lane])); }
INLINE Floats lanes_max(Floats a, Floats b) { LANEWISE(greater(a[lane], b[lane])); }
INLINE Quad quad_min(Quad a, Quad b) { LANEWISE(lesser(a[lane], b[lane])); }
INLINE Floats lanes_join(Quad low, Quad high) { return SHUFFLE(low, high, 0, 1, 2, 3, 4, 5, 6, 7); }
INLINE Ints lanes_pick(Ints truth, Ints a, Ints b) { return (truth & a) | (~truth & b); }
INLINE Floats lanes_sqrt(Floats a) { LANEWISE(sqrtf(a[lane])); }
INLINE Ints lanes_permute(Ints a, Ints lanes) { LANEWISE(a[lanes[lane]]); }
#define LANES_ROTATED(a, by) ((Floats)lanes_permute((Ints)(a), (LANE_NUMBERS + (by)) & (LANES - 1)))
INLINE unsigned lowest_bit(uint64_t bits) { return __builtin_ctzll(bits | (uint64_t)1 << 63); }
INLINE unsigned lanes_mask(Ints truth) {
    unsigned mask = 0;
    for (int lane = 0; lane < LANES; lane++) mask |= (uint32_t)truth[lane] >> 31 << lane;
    return mask;
}
INLINE unsigned quad_mask(QuadInts truth) {
    return lanes_mask(SHUFFLE(truth, (QuadInts){0}, 0, 1, 2, 3, 4, 5, 6, 7));
}
#endif

INLINE Floats lanes_abs(Floats a) { return (Floats)((Ints)a & INT32_MAX); }
INLINE Floats lanes_where(Ints truth, Floats a) { return (Floats)(truth & (Ints)a); }
INLINE Floats lanes_squared(Floats x, Floats y) { return x * x + y * y; }
INLINE unsigned first_lanes(int count) { return count >= LANES ? 0xff : (1u << count) - 1; }

INLINE Floats min_of_pairs(Floats a, Floats b) {
    return lanes_min(SHUFFLE(a, b, 0, 2, 8, 10, 4, 6, 12, 14),
                     SHUFFLE(a, b, 1, 3, 9, 11, 5, 7, 13, 15));
}

/* The least lane of each of four vectors. */
INLINE Quad lanes_least(Floats a, Floats b, Floats c, Floats d) {
    Floats halves = min_of_pairs(min_of_pairs(a, b), min_of_pairs(c, d));
    return quad_min(SHUFFLE(halves, halves, 0, 1, 2, 3), SHUFFLE(halves, halves, 4, 5, 6, 7));
}

/* Edges are a box with its right and bottom negated, so that a minimum joins two of them. */
INLINE Box box_of_edges(Quad edges) { return (Box){edges[0], edges[1], -edges[2], -edges[3]}; }

INLINE Box lanes_box(Floats left, Floats top, Floats right, Floats bottom) {
    return box_of_edges(lanes_least(left, top, -right, -bottom));
}

/* Transposes each half of four vectors. */
INLINE void lanes_transpose(Floats rows[4]) {
    Floats low_a = SHUFFLE(rows[0], rows[1], 0, 8, 1, 9, 4, 12, 5, 13);
    Floats low_b = SHUFFLE(rows[2], rows[3], 0, 8, 1, 9, 4, 12, 5, 13);
    Floats high_a = SHUFFLE(rows[0], rows[1], 2, 10, 3, 11, 6, 14, 7, 15);
    Floats high_b = SHUFFLE(rows[2], rows[3], 2, 10, 3, 11, 6, 14, 7, 15);
    rows[0] = SHUFFLE(low_a, low_b, 0, 1, 8, 9, 4, 5, 12, 13);
    rows[1] = SHUFFLE(low_a, low_b, 2, 3, 10, 11, 6, 7, 14, 15);
    rows[2] = SHUFFLE(high_a, high_b, 0, 1, 8, 9, 4, 5, 12, 13);
    rows[3] = SHUFFLE(high_a, high_b, 2, 3, 10, 11, 6, 7, 14, 15);
}

INLINE Points points_from_pairs(Quad a, Quad b, Quad c, Quad d) {
    Floats first = lanes_join(a, c), second = lanes_join(b, d);
    return (Points){SHUFFLE(first, second, 0, 2, 8, 10, 4, 6, 12, 14),
                    SHUFFLE(first, second, 1, 3, 9, 11, 5, 7, 13, 15)};
}

INLINE Points points_load(const Vec2 *from) {
    return points_from_pairs(QUAD(from), QUAD(from + 2), QUAD(from + 4), QUAD(from + 6));
}

INLINE void points_store(Vec2 *to, Points points) {
    FLOATS(to) = SHUFFLE(points.x, points.y, 0, 8, 1, 9, 2, 10, 3, 11);
    FLOATS(to + 4) = SHUFFLE(points.x, points.y, 4, 12, 5, 13, 6, 14, 7, 15);
}

/* Plain loads: the gather instructions are no faster, and on some CPUs much slower. */
INLINE Points points_gather(const Vec2 *from, const int32_t *places) {
#define AT(lane) (*(const Word *)(from + (uint32_t)places[lane]))
    return points_from_pairs((Quad)(Words){AT(0), AT(1)}, (Quad)(Words){AT(2), AT(3)},
                             (Quad)(Words){AT(4), AT(5)}, (Quad)(Words){AT(6), AT(7)});
#undef AT
}

/* Where places repeat, the lowest lane wins. */
INLINE void points_scatter(Vec2 *to, const int32_t *places, Points points) {
    size_t at[LANES];
    UNROLLED for (int lane = 0; lane < LANES; lane++) at[lane] = (uint32_t)places[lane];
    Floats low = SHUFFLE(points.x, points.y, 0, 8, 1, 9, 4, 12, 5, 13),
           high = SHUFFLE(points.x, points.y, 2, 10, 3, 11, 6, 14, 7, 15);
    Words pairs[4] = {(Words)SHUFFLE(low, low, 0, 1, 2, 3), (Words)SHUFFLE(high, high, 0, 1, 2, 3),
                      (Words)SHUFFLE(low, low, 4, 5, 6, 7), (Words)SHUFFLE(high, high, 4, 5, 6, 7)};
    UNROLLED for (int lane = LANES - 1; lane >= 0; lane--) * (Word *)(to + at[lane]) =
        pairs[lane / 2][lane % 2];
}

/* Counts eight keys, and puts above each one its rank among those with that key. */
INLINE void rank_keys(uint32_t *keys, int32_t *counts, int key_bits) {
    size_t loaded[LANES];
    UNROLLED for (int lane = 0; lane < LANES; lane++) loaded[lane] = keys[lane];
    UNROLLED for (int lane = 0; lane < LANES; lane++) keys[lane] =
        (uint32_t)counts[loaded[lane]]++ << key_bits | (uint32_t)loaded[lane];
}

/* Where eight ranked keys go, given where each key's run of places starts. */
INLINE void place_keys(const uint32_t *ranked, const int32_t *starts, int key_bits,
                       size_t places[LANES]) {
    UNROLLED for (int lane = 0; lane < LANES; lane++) places[lane] =
        (uint32_t)starts[ranked[lane] % (1u << key_bits)] + (ranked[lane] >> key_bits);
}

/* A lane that is outside the grid gives nonsense, but no fault. */
INLINE Ints lanes_cell(Cells cells, Points at) {
    Floats last = all((float)(1 << cells.depth) - 1);
    Ints column = TO_INTS(lanes_min(lanes_abs(at.x - cells.left) * cells.scale, last));
    Ints row = TO_INTS(lanes_min(lanes_abs(at.y - cells.top) * cells.scale, last));
    return row << cells.depth | column;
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

/* The CPU's own prefetching stops at the end of each page, and follows only a few columns. */
enum { SLOTS_AHEAD = 128 };
#define READ_AHEAD(column, slot) prefetch(&(column)[(slot) + SLOTS_AHEAD], false)
#define WRITE_AHEAD(column, slot) prefetch(&(column)[(slot) + SLOTS_AHEAD], true)

INLINE int32_t lane_slot(const Run *run, unsigned lane) { return run->entry[lane] >> FLAG_BITS; }

/* Moves one flag to each lane's sign, which is all that lanes_mask reads. */
INLINE Ints lanes_flagged(const Run *run, uint32_t flag) {
    typedef uint32_t Bits __attribute__((vector_size(32)));
    return (Ints)((Bits)INTS(run->entry) << __builtin_clz(flag));
}

INLINE unsigned lanes_with(const Run *run, uint32_t flag) {
    return lanes_mask(lanes_flagged(run, flag));
}

INLINE unsigned lanes_passing(const Run *run, Filter filter) {
    Ints friends = INTS(run->friends);
    Ints wrong = (~INTS(run->entry) & (int32_t)filter.flags) | (friends & (int32_t)filter.none_of);
    unsigned missing = filter.any_of ? lanes_mask((friends & (int32_t)filter.any_of) == 0) : 0;
    return lanes_mask(wrong == 0) & ~missing;
}

Task KERNEL(measure_chunk), KERNEL(count_chunk), KERNEL(scatter_chunk);
void KERNEL(move_slots)(const World *world, int32_t first, int32_t end, struct Impacts *impacts);
void KERNEL(build_subtree)(Quadtree *tree, Job *job);
void KERNEL(refit_leaf)(const World *world, Node *leaf);
void KERNEL(separate_leaf)(const World *world, const Node *leaf);
void KERNEL(sense_leaf)(const World *world, const Node *leaf);
void KERNEL(flock_leaf)(const World *world, const Node *leaf);
void KERNEL(sweep_leaf)(const World *world, const Node *leaf, Hits *hits);
void KERNEL(collect)(const World *world, const Query *query, Filter filter, Slots *found);
int32_t KERNEL(nearest)(const World *world, const Query *query, Filter filter);
