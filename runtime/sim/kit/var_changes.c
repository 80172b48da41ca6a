#include "sim/kit/var_changes.h"
#include "base/maths.h"
#include "sim/kit/statuses.h"

double var_changes_apply(const World *world, int32_t slot, const VarChange *changes, double value) {
    double scale = 1;
    for (const VarChange *change = changes; change->status; change++) {
        int32_t stacks = statuses_stacks(world, slot, change->status);
        value += change->add * stacks;
        scale *= maths_pow(change->scale, stacks);
    }
    return value * scale;
}
