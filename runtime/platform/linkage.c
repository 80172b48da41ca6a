#include "platform/linkage.h"
#include <link.h>
#include <stddef.h>

#define QUOTE(number) #number
#define VERSION(major, minor) QUOTE(major) "." QUOTE(minor)

const char *linkage_library(int index) {
    const char *names = NULL;
    const ElfW(Dyn) *wanted = NULL;
    for (const ElfW(Dyn) *entry = _DYNAMIC; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_STRTAB) names = (const char *)entry->d_un.d_ptr;
        if (entry->d_tag == DT_NEEDED && index-- == 0) wanted = entry;
    }
    return names && wanted ? names + wanted->d_un.d_val : NULL;
}

const char *linkage_system(void) {
    return "Linux with glibc " VERSION(__GLIBC__, __GLIBC_MINOR__) " or later";
}
