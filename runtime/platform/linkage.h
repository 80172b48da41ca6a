/* What this executable needs from the system that runs it. */
#pragma once

/* The shared libraries that it names, from 0, and then NULL. */
const char *linkage_library(int index);
/* The system that it was built for, such as "Linux with glibc 2.36 or later". */
const char *linkage_system(void);
