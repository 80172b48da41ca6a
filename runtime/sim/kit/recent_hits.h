/* script/api.h includes it by this path. */
#include "sim/store/recent_hits.h"
