#include "sim/kernels/lanes.h"

const Kernels KERNEL(kernels) = {
    KERNEL(build_subtree), KERNEL(refit_leaf), KERNEL(separate_leaf), KERNEL(sense_leaf),
    KERNEL(flock_leaf),    KERNEL(sweep_leaf), KERNEL(collect),       KERNEL(nearest),
};
