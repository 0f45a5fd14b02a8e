/* Preloaded into `php`, which follows links itself before it opens a file. /dev/stdin leads to "pipe:[7]",
 * which only the kernel can follow. So a link to a pipe is shown as the pipe. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

__attribute__((constructor)) static void leave_no_trace(void) { unsetenv("LD_PRELOAD"); }

/* What `lstat` calls in the glibc that PHP is built for. */
int __lxstat(int version, const char *path, struct stat *info) {
    int result = __fxstatat(version, AT_FDCWD, path, info, AT_SYMLINK_NOFOLLOW);
    struct stat target;
    if (result == 0 && S_ISLNK(info->st_mode) && stat(path, &target) == 0 && S_ISFIFO(target.st_mode)) *info = target;
    return result;
}
