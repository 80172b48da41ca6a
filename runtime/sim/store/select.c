#include "sim/store/slots.h"

const Slots *world_select(World *world, Flags wanted) {
    enum { STRIDE = 32 };
    Slots *selected = &world->selected;
    selected->count = 0;
    if (!(world->flags_ever_set & wanted) || !world->entities.count) return selected;
    const uint32_t *column = rare_half(wanted) ? world->rare_flags : world->flags;
    uint32_t flags = rare_half(wanted) ? rare_half(wanted) : (uint32_t)wanted;
    int32_t end = pool_top(&world->entities), count = 0;
    for (int32_t first = 0; first < end; first += STRIDE) {
        uint32_t any = end - first < STRIDE ? flags : 0;
        for (int32_t i = 0, whole = any ? 0 : STRIDE; i < whole; i++) any |= column[first + i];
        for (int32_t slot = first, last = any & flags ? lesser_int(first + STRIDE, end) : 0;
             slot < last; slot++) {
            selected->items[count] = slot;
            count += (column[slot] & flags) != 0;
        }
    }
    selected->count = count;
    return selected;
}
