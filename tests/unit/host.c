/* The runtime with tests/unit/main.lua in place of its own, so that tests can require its internal
 * modules. Usage: unit_host BUNDLE.zip FILE_test.lua, from the repository's root. */
#include "script/vm.h"
#include <physfs.h>
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 3 || !PHYSFS_init(argv[0]) || !PHYSFS_mount("tests/unit", "runtime/scripts", 1) ||
        !PHYSFS_mount(argv[1], "runtime", 1)) {
        fputs("usage: unit_host BUNDLE.zip FILE_test.lua, from the repository's root\n", stderr);
        return 2;
    }
    int status = vm_run(argc - 1, argv + 1);
    PHYSFS_deinit();
    return status;
}
