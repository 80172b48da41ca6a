#include "sim/navigation/graph.h"
#include "sim/store/slots.h"

/* Rows are whole vectors, so that a search needs no loop for what is left over. */
enum { ROW_MULTIPLE = 4 };

void graph_free(Graph *graph) {
    void *blocks[] = {graph->places, graph->first_edge, graph->edges.items, graph->distance};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(blocks[i]);
    *graph = (Graph){0};
}

void graph_spread(const Graph *graph, Length *distance) {
    int32_t count = graph->count, waiting = 0;
    int32_t *queue = memory_take(count + 1, sizeof *queue + sizeof(bool));
    bool *is_queued = (bool *)(queue + count);
    for (int32_t point = 0; point < count; point++)
        if ((is_queued[point] = distance[point] < NO_WAY)) queue[waiting++] = point;
    for (int32_t head = 0; waiting; waiting--, head = head + 1 == count ? 0 : head + 1) {
        int32_t point = queue[head];
        for (int32_t i = graph->first_edge[point]; i < graph->first_edge[point + 1]; i++) {
            Edge edge = graph->edges.items[i];
            if (distance[point] + edge.length >= distance[edge.to]) continue;
            distance[edge.to] = distance[point] + edge.length;
            if (!is_queued[edge.to]) queue[(head + waiting++) % count] = edge.to;
            is_queued[edge.to] = true;
        }
        is_queued[point] = false;
    }
    memory_free(queue);
}

typedef struct Pair {
    int32_t a, b;
} Pair;

/* Joins each two points that see each other, where the way between them goes round both. */
static void find_edges(const Sectors *sectors, Sector *sector) {
    Graph *graph = &sector->graph;
    LIST_OF(Pair) pairs = {0};
    int32_t *first = graph->first_edge = memory_take(graph->count + 2, sizeof *first);
    Blockers blockers = {0};
    for (int32_t a = 0; a < graph->count; a++) {
        Bend from = sector_point(sector, a);
        for (int32_t b = a + 1; b < graph->count; b++) {
            Bend to = sector_point(sector, b);
            Vec2 way = vec_sub(to.at, from.at);
            if (!bend_is_rounded_by(&from, way) || !bend_is_rounded_by(&to, way) ||
                !walls_are_clear(sectors->walls, from.at, to.at, (Body){sectors->radius, NO_SLOT},
                                 &blockers))
                continue;
            LIST_PUSH(pairs, (Pair){a, b});
            first[a + 2]++, first[b + 2]++;
        }
    }
    for (int32_t point = 0; point < graph->count; point++) first[point + 2] += first[point + 1];
    graph->edges.items = memory_take(2 * pairs.count + 1, sizeof(Edge));
    for (const Pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        Length length = length_between(graph->places[pair->a], graph->places[pair->b]);
        graph->edges.items[first[pair->a + 1]++] = (Edge){pair->b, length};
        graph->edges.items[first[pair->b + 1]++] = (Edge){pair->a, length};
    }
    memory_free(pairs.items);
}

void graph_build(const Sectors *sectors, Sector *sector) {
    Graph *graph = &sector->graph;
    int32_t portals = sector->portals.count, count = graph->count = portals + sector->bends.count;
    int32_t stride = graph->stride = (portals + ROW_MULTIPLE - 1) / ROW_MULTIPLE * ROW_MULTIPLE;
    graph->places = memory_take(count + 1, sizeof(Vec2));
    for (int32_t point = 0; point < count; point++)
        graph->places[point] = sector_point(sector, point).at;
    find_edges(sectors, sector);
    /* One block, in the order that a search reads it. */
    size_t distances = count + ROW_MULTIPLE, flags = stride / sizeof(Length),
           ways = (size_t)count * stride;
    graph->distance = memory_take(distances + flags + ways + count, sizeof(Length));
    graph->is_pending = (bool *)(graph->distance + distances);
    graph->ways = graph->distance + distances + flags;
    graph->least = graph->ways + ways;
    for (int32_t portal = 0; portal < stride; portal++) {
        for (int32_t point = 0; point < count; point++) graph->distance[point] = NO_WAY;
        if (portal < portals) {
            graph->distance[portal] = 0;
            graph_spread(graph, graph->distance);
        }
        for (int32_t point = 0; point < count; point++)
            graph->ways[point * stride + portal] = graph->distance[point];
    }
}
