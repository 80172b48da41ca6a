#include "platform/files.h"
#include "script/vm.h"
#include <stdio.h>

__asm__(".pushsection .rodata\n"
        "bundle_start: .incbin \"" BUNDLE_ARCHIVE "\"\n"
        "bundle_end:\n"
        ".popsection");
extern const char bundle_start[], bundle_end[];

int main(int argc, char **argv) {
    /* Keeps a game's output in order with errors when both go to one pipe. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    const char *problem =
        files_init(argv[0], bundle_start, (uintptr_t)bundle_end - (uintptr_t)bundle_start);
    if (problem) {
        fprintf(stderr, "throng: cannot open the built-in scripts: %s\n", problem);
        return 1;
    }
    int status = vm_run(argc, argv);
    files_quit();
    return status;
}
