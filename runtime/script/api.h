/* Everything that the runtime's Lua can call. The build runs this file through the preprocessor
 * for the FFI, so these headers hold declarations only: no function bodies, and no system headers
 * but stdbool.h, stddef.h and stdint.h. */
#include "base/compress.h"
#include "base/hash.h"
#include "base/inflate.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"

#include "platform/archive.h"
#include "platform/clock.h"
#include "platform/disk.h"
#include "platform/files.h"
#include "platform/journal.h"
#include "platform/linkage.h"
#include "platform/terminal.h"
#include "platform/workers.h"

#include "script/guard.h"
#include "script/simulation.h"
#include "script/tags.h"

#include "script/presentation.h"
