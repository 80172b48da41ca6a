#include "sim/kernels/lanes.h"

const Kernels KERNEL(kernels) = {
    KERNEL(measure_chunk), KERNEL(count_chunk),   KERNEL(scatter_chunk), KERNEL(build_subtree),
    KERNEL(refit_leaf),    KERNEL(separate_leaf), KERNEL(sense_leaf),    KERNEL(flock_leaf),
    KERNEL(move_slots),    KERNEL(sweep_leaf),    KERNEL(collect),       KERNEL(nearest),
};
