#include "platform/files.h"
#include "script/vm.h"
#include <signal.h>
#include <stdint.h>
#include <stdio.h>

__asm__(".pushsection .rodata\n"
        "bundle_start: .incbin \"" BUNDLE_ARCHIVE "\"\n"
        "bundle_end:\n"
        ".popsection");
extern const char bundle_start[], bundle_end[];

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#else
static void __lsan_disable(void) {}
static void __lsan_enable(void) {}
#endif

/* PhysicsFS 3.0 never frees the 128 bytes that describe a mounted block of memory. Suppressing the
 * whole library instead would hide any file or list that we forgot to close. */
static const char *mount_bundle(const char *program) {
    __lsan_disable();
    const char *problem =
        files_init(program, bundle_start, (uintptr_t)bundle_end - (uintptr_t)bundle_start);
    __lsan_enable();
    return problem;
}

int main(int argc, char **argv) {
    /* Keeps a game's output in order with errors when both go to one pipe. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    /* A save past the limit on a file's size then fails as on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    const char *problem = mount_bundle(argv[0]);
    if (problem) {
        fprintf(stderr, "throng: cannot open the built-in scripts: %s\n", problem);
        return 1;
    }
    int status = vm_run(argc, argv);
    files_quit();
    return status;
}
