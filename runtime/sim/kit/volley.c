#include "sim/kit/volley.h"
#include "base/maths.h"
#include "sim/spatial/reach.h"
#include "sim/store/entity.h"
#include "sim/store/families.h"
#include "sim/store/pace.h"
#include "sim/store/recent_hits.h"
#include "sim/store/slots.h"

#define FAN_STEP 0.15
#define SECONDS_IGNORED 0.5

double volley_heading(const World *world, const Volley *volley, int32_t index) {
    double angle = volley->angle, count = volley->count;
    if (volley->pattern == PATTERN_SPIRAL) {
        double turned = world->tick * (1.0 / TICK_RATE) * volley->turn;
        angle = turned - floor(turned / TAU) * TAU;
    }
    if (volley->pattern != PATTERN_FAN) return angle + index * TAU / count;
    double step = count > 1 && !isnan(volley->spread) ? volley->spread / (count - 1) : FAN_STEP;
    return angle + (index - (count - 1) / 2) * step;
}

/* The volley's offset, or less if a shot would start at or beyond a wall. */
static double offset_for(World *world, int32_t slot, const Volley *volley, Vec2 toward) {
    walls_catch_up(world);
    if (volley->starts_anywhere || !has_walls(world)) return volley->offset;
    Reach reach = reach_from(world, slot, world->position[slot]);
    Vec2 way = vec_scale(toward, (float)volley->offset);
    WallHit hit = reach_along(world, &reach, way);
    if (hit.wall == NO_SLOT) return volley->offset;
    double radius = world->definitions.profiles[volley->profile].value[TRAIT_radius];
    return fmax(vec_length(vec_sub(reach_end(&reach, way, hit), reach.from)) - radius, 0);
}

FoundSlot volley_spawn(World *world, int32_t slot, const Volley *volley, double heading) {
    double x = world->position[slot].x, y = world->position[slot].y;
    if (volley->offset > 0) {
        double dx = maths_cos(heading), dy = maths_sin(heading);
        double offset = offset_for(world, slot, volley, (Vec2){(float)dx, (float)dy});
        x += dx * offset;
        y += dy * offset;
    }
    int32_t shot = (int32_t)entity_spawn(world, volley->profile, (float)x, (float)y);
    if (shot != NO_SLOT) entity_set_owner(world, shot, slot);
    return shot;
}

void volley_arm(World *world, int32_t slot, const Volley *volley, int32_t shot) {
    /* The credit for what a shot's shots do goes to whoever fired the first. */
    if (TRAIT(world, slot, pierce) >= 0 && !(world->flags[shot] & IS_ATTACHED))
        families_set_owner(world, shot, world->owner[slot]);
    if (volley->ignored != NO_SLOT) recent_hits_add(world, shot, volley->ignored, SECONDS_IGNORED);
    if (!isnan(volley->damage)) entity_set_trait(world, shot, TRAIT_contact_damage, volley->damage);
    if (!isnan(volley->knockback))
        entity_set_trait(world, shot, TRAIT_knockback, volley->knockback);
    if (volley->status) entity_set_trait(world, shot, TRAIT_inflicts, volley->status);
    if (volley->through_walls) entity_set_trait(world, shot, TRAIT_ghost, 1);
}

void volley_launch(World *world, int32_t shot, double heading, double speed) {
    if (isnan(speed)) speed = TRAIT(world, shot, speed);
    world->angle[shot] = (float)heading;
    double dx = maths_cos(heading), dy = maths_sin(heading);
    world->velocity[shot] = (Vec2){(float)(dx * speed), (float)(dy * speed)};
    if (world->flags[shot] & IS_PROJECTILE) pace_aim(world, shot, (Vec2){(float)dx, (float)dy});
}

FoundSlot volley_fire(World *world, int32_t slot, const Volley *volley) {
    int32_t shot = NO_SLOT;
    for (int32_t index = 0; index < volley->count; index++) {
        double heading = volley_heading(world, volley, index);
        shot = (int32_t)volley_spawn(world, slot, volley, heading);
        if (shot == NO_SLOT) break;
        volley_arm(world, slot, volley, shot);
        volley_launch(world, shot, heading, NAN);
    }
    return shot;
}
