/* Preloaded into `php`, which has no way to fork a clean copy of itself. When the interpreter has started
 * and is about to open main.php, this forks for each request, and the fork carries on as a new `php` would.
 * The parent never reads a program or an input. */
#include <main/php.h> /* first, for _GNU_SOURCE */

#include <dlfcn.h>
#include <fcntl.h>
#include <main/SAPI.h>
#include <main/php_main.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FIRST_UNUSED_FILE = 16 };

static bool in_fork;
static void (*flush_output)(void *);

static void replace_file(int number, const char *path, int flags) {
    int file = open(path, O_RDWR | flags, 0600);
    if (file < 0 || dup3(file, number, flags & O_CLOEXEC) < 0) _exit(127);
    close(file);
}

/* The interpreter flushes as it starts to shut its modules down. The program has ended by then, and the rest
 * would only free memory, for longer than most tests take. */
static void flush_or_exit(void *context) {
    flush_output(context);
    if (!php_during_module_shutdown()) return;
    fflush(NULL);
    _exit(EG(exit_status));
}

static void become_program(void) {
    in_fork = true;
    flush_output = sapi_module.flush;
    sapi_module.flush = flush_or_exit;
    prctl(PR_SET_DUMPABLE, 1);
    setsid();
    unsetenv("LD_PRELOAD");
    replace_file(0, "/io/stdin", 0);
    replace_file(1, "/io/stdout", 0);
    replace_file(2, "/io/stderr", 0);
    /* OPcache's lock file would otherwise be one that every program can read and write. */
    for (int number = 3; number < FIRST_UNUSED_FILE; number++)
        if (fcntl(number, F_GETFD) >= 0) replace_file(number, "/tmp", O_TMPFILE | O_CLOEXEC);
}

/* Returns only in a fork. */
static void serve(void) {
    prctl(PR_SET_DUMPABLE, 0); /* keeps programs out of this process's memory */
    dprintf(1, "0\n");
    for (char request[64]; read(0, request, sizeof request) > 0;) {
        pid_t child = fork();
        if (child == 0) {
            become_program();
            return;
        }
        int status;
        struct rusage used;
        if (child < 0 || wait4(child, &status, 0, &used) != child) break;
        long cpu_us = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000 + used.ru_utime.tv_usec +
                      used.ru_stime.tv_usec;
        dprintf(1, "%d %ld %ld\n", WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), cpu_us,
                used.ru_maxrss);
    }
    _exit(0);
}

FILE *fopen(const char *path, const char *mode) {
    if (!in_fork && strcmp(path, "main.php") == 0) serve();
    FILE *(*real_fopen)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen");
    return real_fopen(path, mode);
}

/* OPcache keeps compiled code in shared memory. Made private, it is empty again in each fork. */
void *mmap(void *address, size_t length, int protection, int flags, int file, off_t offset) {
    if (!in_fork && (flags & MAP_SHARED)) flags = (flags & ~MAP_SHARED) | MAP_PRIVATE;
    return (void *)syscall(SYS_mmap, address, length, protection, flags, file, offset);
}
