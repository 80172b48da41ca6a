#include "platform/quiet.h"
#include <fcntl.h>
#include <unistd.h>

int quiet_begin(void) {
    int saved = dup(STDERR_FILENO), nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
    return saved;
}

void quiet_end(int saved) {
    dup2(saved, STDERR_FILENO);
    close(saved);
}
