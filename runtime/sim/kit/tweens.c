#include "sim/kit/tweens.h"
#include "base/index_find.h"
#include "sim/kit/live_numbers.h"
#include "sim/store/entity.h"
#include "sim/store/slots.h"
#include "sim/systems.h"

void tweens_start(World *world, int32_t slot, uint32_t field, double from, double to,
                  double seconds, Easing easing) {
    Tween tween = {id_of(world, slot), field, easing, 0, ticks_in(seconds), from, to};
    int32_t found = index_find(&world->tween_index, TWEEN_KEY, world->tweens.items, &tween);
    if (found >= 0) {
        world->tweens.items[found] = tween;
        return;
    }
    LIST_PUSH(world->tweens, tween);
    index_add_last(&world->tween_index, TWEEN_KEY, world->tweens.items, world->tweens.count);
}

static double eased(Easing easing, double t) {
    switch (easing) {
    case EASE_IN: return t * t;
    case EASE_OUT: return t * (2 - t);
    case EASE_IN_OUT: return t * t * (3 - 2 * t);
    default: return t;
    }
}

static void advance(World *world, Tween *tween, int32_t slot) {
    double value = tween->to;
    if (++tween->elapsed < tween->ticks)
        value = tween->from + (tween->to - tween->from) *
                                  eased(tween->easing, (double)tween->elapsed / tween->ticks);
    if (tween->field < FIRST_LIVE_FIELD)
        entity_set_trait(world, slot, tween->field, value);
    else if (tween->field < FIRST_VAR_FIELD)
        entity_set_live(world, slot, tween->field - FIRST_LIVE_FIELD, value);
    else
        LIST_PUSH(world->events,
                  (Event){EVENT_TWEEN, tween->field - FIRST_VAR_FIELD, slot, NO_SLOT, value});
}

void tweens_step(World *world) {
    int32_t kept = 0;
    for (int32_t i = 0; i < world->tweens.count; i++) {
        Tween tween = world->tweens.items[i];
        int32_t slot = living_slot_of(world, tween.entity);
        if (slot == NO_SLOT) continue;
        advance(world, &tween, slot);
        if (tween.elapsed < tween.ticks) world->tweens.items[kept++] = tween;
    }
    if (kept == world->tweens.count) return;
    world->tweens.count = kept;
    index_rebuild(&world->tween_index, TWEEN_KEY, world->tweens.items, kept);
}
