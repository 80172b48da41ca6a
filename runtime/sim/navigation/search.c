#include "sim/navigation/search.h"
#include "sim/navigation/graph.h"
#include "sim/store/slots.h"

void search_free(Search *search) {
    memory_free(search->heap.items);
    memory_free(search->reached.items);
    memory_free(search->nearby.items);
    memory_free(search->scratch.items);
}

static void push(Search *search, Sector *sector, Length key) {
    if (key >= sector->key) return;
    sector->key = key;
    LIST_RESERVE(search->heap, 1);
    Queued *heap = search->heap.items;
    int32_t place = search->heap.count++;
    for (; place && heap[(place - 1) / 2].key > key; place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = (Queued){key, sector};
}

static Queued pop(Search *search) {
    Queued *heap = search->heap.items, first = heap[0], last = heap[--search->heap.count];
    int32_t place = 0;
    for (int32_t child = 1; child < search->heap.count; child = 2 * place + 1) {
        child += child + 1 < search->heap.count && heap[child + 1].key < heap[child].key;
        if (heap[child].key >= last.key) break;
        heap[place] = heap[child], place = child;
    }
    heap[place] = last;
    return first;
}

/* No way through this portal to any of those who are asking is shorter than this. */
static Length key_of(const Search *search, const Sector *sector, int32_t portal) {
    Vec2 at = sector->portals.items[portal].at;
    float rest =
        vec_length(vec_sub(at, box_closest(search->asking, at))) * (LENGTHS_IN_A_PIXEL * 0.999f);
    return lesser_int(sector->graph.distance[portal] + (Length)lesser(rest, 0x1p29f), NO_WAY - 1);
}

static void queue_pending(Search *search, Sector *sector) {
    for (int32_t portal = 0; portal < sector->portals.count; portal++)
        if (sector->graph.is_pending[portal]) push(search, sector, key_of(search, sector, portal));
}

static void reach(Search *search, Sector *sector) {
    sector_prepare(search->sectors, sector);
    sector->search = search->number, sector->key = NO_WAY;
    sector->is_seeded = sector->graph.has_least = false;
    for (int32_t point = 0; point < sector->graph.count; point++)
        sector->graph.distance[point] = NO_WAY;
    memset(sector->graph.is_pending, 0, sector->portals.count);
    LIST_PUSH(search->reached, sector);
}

/* Adds to `nearby` the sector at a point. Its portals may be far apart where it has no bends, so
 * this also adds the sectors that are as near as any of its points. */
static void gather(Search *search, Vec2 at, float margin) {
    int32_t own = search->nearby.count;
    sectors_touching(search->sectors, box_around(at, 0), &search->nearby);
    if (own == search->nearby.count) own = 0;
    Sector *sector = search->nearby.items[own];
    sector_prepare(search->sectors, sector);
    float squared = (float)(sector->square.size * sector->square.size);
    for (int32_t point = 0; point < sector->graph.count; point++) {
        Vec2 apart = vec_sub(sector->graph.places[point], at);
        squared = lesser(squared, vec_dot(apart, apart));
    }
    sectors_touching(search->sectors, box_around(at, sqrtf(squared) + margin), &search->nearby);
}

static void seed_sector(Search *search, Sector *sector, Vec2 end) {
    if (sector->search != search->number) reach(search, sector);
    sector->is_seeded = true;
    Length *distance = sector->graph.distance;
    Blockers blockers = {0};
    for (int32_t point = 0; point < sector->graph.count; point++) {
        Bend bend = sector_point(sector, point);
        if (search->goal.skip != NO_SLOT || bend_is_rounded_by(&bend, vec_sub(end, bend.at)))
            distance[point] = lesser_int(distance[point],
                                         search_leg_to_end(search, bend.at, end, &blockers).total);
    }
    graph_spread(&sector->graph, distance);
    for (int32_t portal = 0; portal < sector->portals.count; portal++)
        sector->graph.is_pending[portal] = distance[portal] < NO_WAY;
    queue_pending(search, sector);
}

static void seed(Search *search) {
    const Goal *goal = &search->goal;
    const Wall *walls = search->sectors->walls->by_slot;
    float margin =
        search->sectors->radius + (goal->skip == NO_SLOT ? 0 : wall_half_size(&walls[goal->skip]));
    for (int32_t end = 0; end < goal->count; end++) {
        search->nearby.count = 0;
        gather(search, goal->ends[end], margin);
        for (int32_t i = 0; i < search->nearby.count; i++)
            seed_sector(search, search->nearby.items[i], goal->ends[end]);
    }
    search->is_seeded = true;
}

static bool is_same_goal(const Goal *a, const Goal *b) {
    bool is_same = a->count == b->count && a->skip == b->skip;
    for (int32_t end = 0; is_same && end < a->count; end++)
        is_same = vec_is_zero(vec_sub(a->ends[end], b->ends[end]));
    return is_same;
}

void search_start(Search *search, Sectors *sectors, Goal goal, Box asking) {
    if (search->sectors != sectors || !is_same_goal(&search->goal, &goal)) {
        search->sectors = sectors, search->goal = goal, search->is_seeded = false;
        search->number++, search->heap.count = search->reached.count = 0;
    }
    search->asking = asking;
    /* What is queued was ordered for those who asked last. */
    search->nearby.count = 0;
    for (const Queued *queued = search->heap.items;
         queued < search->heap.items + search->heap.count; queued++) {
        if (queued->sector->key == NO_WAY) continue;
        queued->sector->key = NO_WAY;
        LIST_PUSH(search->nearby, queued->sector);
    }
    search->heap.count = 0;
    for (int32_t i = 0; i < search->nearby.count; i++)
        queue_pending(search, search->nearby.items[i]);
}

static void find_twin(Portal *portal) {
    const Sector *beyond = portal->beyond;
    portal->serial = beyond->serial, portal->twin = 0;
    while (!vec_is_zero(vec_sub(beyond->portals.items[portal->twin].at, portal->at)))
        portal->twin++;
}

static inline void lower_by_row(Length *restrict distance, const Length *restrict row, Length start,
                                int32_t stride) {
    for (int32_t portal = 0; portal < stride; portal++)
        distance[portal] = lesser_int(distance[portal], start + row[portal]);
}

/* Takes what has come in by its portals across it, and on to its neighbours. */
static void cross(Search *search, Sector *sector) {
    Graph *graph = &sector->graph;
    sector->key = NO_WAY, graph->has_least = false;
    for (int32_t portal = 0; portal < sector->portals.count; portal++)
        if (graph->is_pending[portal]) {
            lower_by_row(graph->distance, graph->ways + portal * graph->stride,
                         graph->distance[portal], graph->stride);
            graph->is_pending[portal] = false;
        }
    for (int32_t index = 0; index < sector->portals.count; index++) {
        Portal *portal = &sector->portals.items[index];
        Sector *beyond = portal->beyond;
        if (graph->distance[index] == NO_WAY) continue;
        if (beyond->search != search->number) reach(search, beyond);
        if (portal->serial != beyond->serial) find_twin(portal);
        if (graph->distance[index] >= beyond->graph.distance[portal->twin]) continue;
        beyond->graph.distance[portal->twin] = graph->distance[index];
        beyond->graph.is_pending[portal->twin] = true;
        if (graph->distance[index] < beyond->key)
            push(search, beyond, key_of(search, sector, index));
    }
}

Length search_until(Search *search, Length length) {
    if (!search->is_seeded) seed(search);
    while (search->heap.count && search->heap.items->key <= length) {
        Queued next = pop(search);
        if (next.key == next.sector->key) cross(search, next.sector);
    }
    return search->heap.count ? search->heap.items->key - 1 : NO_WAY;
}

static inline Length distance_of(Graph *graph, int32_t point) {
    if (!graph->has_least) memset(graph->least, -1, graph->count * sizeof(Length));
    graph->has_least = true;
    if (graph->least[point] >= 0) return graph->least[point];
    const Length *row = graph->ways + point * graph->stride;
    Length least = graph->distance[point];
    for (int32_t portal = 0; portal < graph->stride; portal++)
        least = lesser_int(least, graph->distance[portal] + row[portal]);
    return graph->least[point] = least;
}

Length search_distance(const Search *search, Sector *sector, int32_t point) {
    return sector->search == search->number ? distance_of(&sector->graph, point) : NO_WAY;
}

/* A body that is this close to a point has reached it. */
static Length nearness_at(Vec2 at) { return (Length)(8 * skin_at(at) * LENGTHS_IN_A_PIXEL) + 1; }

/* For each of a sector's points, a length that no way by it is shorter than. */
static const float *least_totals(Search *search, const Graph *graph, Vec2 from) {
    Box ends = EMPTY_BOX;
    for (int32_t end = 0; end < search->goal.count; end++)
        ends = box_union(ends, box_around(search->goal.ends[end], 0));
    LIST_RESERVE(search->scratch, graph->count + 1);
    float *restrict totals = search->scratch.items;
    for (int32_t point = 0, count = graph->count; point < count; point++) {
        Vec2 at = graph->places[point];
        totals[point] =
            (vec_length(vec_sub(at, from)) + vec_length(vec_sub(at, box_closest(ends, at)))) *
            (LENGTHS_IN_A_PIXEL * 0.9999f);
    }
    return totals;
}

Leg search_leg(Search *search, Vec2 from, Vec2 kept) {
    Leg best = NO_LEG;
    Body body = {search->sectors->radius, NO_SLOT};
    Blockers blockers = {0};
    Length nearness = nearness_at(from), to_kept = length_between(from, kept);
    /* With that point to choose from, a body cannot be sent back and forth for ever. */
    Leg onward;
    if (to_kept > nearness &&
        walls_are_clear(search->sectors->walls, from, kept, body, &blockers) &&
        search_leg_onward(search, kept, &onward) && to_kept + onward.total < NO_WAY)
        best = (Leg){kept, to_kept + onward.total, onward.total};
    search->nearby.count = 0;
    gather(search, from, 1);
    if (to_kept <= nearness)
        sectors_touching(search->sectors, box_around(kept, bends_overlap(body.radius)),
                         &search->nearby);
    for (int32_t i = 0; i < search->nearby.count; i++) {
        Sector *sector = search->nearby.items[i];
        if (sector->search != search->number) continue;
        const float *totals = least_totals(search, &sector->graph, from);
        for (int32_t point = 0; point < sector->graph.count; point++) {
            if (totals[point] >= (float)best.total) continue;
            Bend bend = sector_point(sector, point);
            Vec2 way = vec_sub(bend.at, from);
            if (vec_is_zero(way) || !bend_is_rounded_by(&bend, way)) continue;
            Length length = length_between(from, bend.at),
                   beyond = distance_of(&sector->graph, point);
            /* One that it has all but reached is taken only if nothing beyond is in sight. */
            if (length <= nearness) length += 2;
            if (length + beyond < best.total &&
                walls_are_clear(search->sectors->walls, from, bend.at, body, &blockers))
                best = (Leg){bend.at, length + beyond, beyond};
        }
    }
    return best;
}

static Leg best_edge(Graph *graph, int32_t point, Leg best) {
    for (int32_t place = graph->first_edge[point]; place < graph->first_edge[point + 1]; place++) {
        Edge edge = graph->edges.items[place];
        Length beyond = distance_of(graph, edge.to);
        if (edge.length + beyond < best.total &&
            !vec_is_zero(vec_sub(graph->places[edge.to], graph->places[point])))
            best = (Leg){graph->places[edge.to], edge.length + beyond, beyond};
    }
    return best;
}

bool search_leg_onward(Search *search, Vec2 from, Leg *leg) {
    bool is_a_point = false, is_by_the_goal = false;
    *leg = NO_LEG;
    search->nearby.count = 0;
    sectors_touching(search->sectors, box_around(from, bends_overlap(search->sectors->radius)),
                     &search->nearby);
    for (int32_t i = 0; i < search->nearby.count; i++) {
        Sector *sector = search->nearby.items[i];
        Graph *graph = &sector->graph;
        sector_prepare(search->sectors, sector);
        for (int32_t point = 0; point < graph->count; point++) {
            if (graph->places[point].x != from.x || graph->places[point].y != from.y) continue;
            is_a_point = true;
            if (sector->search != search->number) continue;
            is_by_the_goal |= sector->is_seeded;
            *leg = best_edge(graph, point, *leg);
        }
    }
    if (is_by_the_goal) {
        Leg straight = search_straight(search, from);
        if (straight.total <= leg->total) *leg = straight;
    }
    return is_a_point;
}

Leg search_best_leg(Search *search, Vec2 from, Vec2 kept) {
    Leg straight = search_straight(search, from);
    if (straight.total < NO_WAY && search->goal.count == 1) return straight;
    for (Length sure = search_until(search, length_between(from, search->goal.ends[0]));;) {
        Leg leg = search_leg(search, from, kept);
        if (straight.total <= leg.total) leg = straight;
        if (leg.total <= sure) return leg;
        sure = search_until(search, lesser_int(leg.total, sure + sure / 4 + LENGTHS_IN_A_PIXEL));
    }
}
