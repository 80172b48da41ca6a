/* Everything that the runtime's Lua can call. The build runs this file through the preprocessor
 * for the FFI, so these headers hold declarations only: no function bodies, and no system headers
 * but stdbool.h, stddef.h and stdint.h. */
#include "base/compress.h"
#include "base/hash.h"
#include "base/inflate.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"

#include "sim/combat.h"
#include "sim/entity.h"
#include "sim/factions.h"
#include "sim/query.h"
#include "sim/recent_hits.h"
#include "sim/schedule.h"
#include "sim/snapshot.h"
#include "sim/statuses.h"
#include "sim/tidy.h"
#include "sim/tweens.h"
#include "sim/weapons.h"
#include "sim/world.h"

#include "platform/archive.h"
#include "platform/clock.h"
#include "platform/disk.h"
#include "platform/files.h"
#include "platform/journal.h"
#include "platform/linkage.h"
#include "platform/workers.h"

#include "script/guard.h"
#include "script/keys.h"
#include "script/presentation.h"
