/* Started by root, a program owns the host's /dev/null, so it may never call chmod itself. The call reports
 * success and does nothing. Only in a container that shares /tmp, the supervisor makes it for a file there. */
#include "supervisor.h"

#include "filter.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

/* Newer than the kernel headers that we build with. */
enum { FCHMODAT2 = 452, NEW_LISTENER = 8, ASK_LISTENER = 0x7fc00000 };
struct question {
    uint64_t id;
    uint32_t thread, flags;
    struct seccomp_data call;
};
struct answer {
    uint64_t id;
    int64_t value;
    int32_t error;
    uint32_t flags;
};
#define RECEIVE _IOWR('!', 0, struct question)
#define SEND _IOWR('!', 1, struct answer)

/* The filter binds the supervisor too. Its own calls pass by this secret, in two arguments that are unused. */
static uint32_t secret[2];

static int install(uint32_t action, int flags) {
    struct sock_filter filter[] = {
        LOAD(nr),
        SKIP_UNLESS(BPF_JEQ, SYS_chmod, 1), RETURN(action),
        SKIP_UNLESS(BPF_JEQ, SYS_fchmod, 1), RETURN(action),
        SKIP_UNLESS(BPF_JEQ, FCHMODAT2, 1), RETURN(action),
        SKIP_UNLESS(BPF_JEQ, SYS_fchmodat, 6),
        LOAD(args[4]), SKIP_UNLESS(BPF_JEQ, secret[0], 3),
        LOAD(args[5]), SKIP_UNLESS(BPF_JEQ, secret[1], 1), RETURN(ALLOW),
        RETURN(action),
        RETURN(ALLOW),
    };
    struct sock_fprog program = {sizeof filter / sizeof *filter, filter};
    if (flags) return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

int restrict_modes(bool sharing) {
    if (getrandom(secret, sizeof secret, 0) != sizeof secret) fail("getrandom");
    int listener = sharing ? install(ASK_LISTENER, NEW_LISTENER) : -1;
    if (listener < 0 && install(ERROR(0), 0)) fail("installing the filter of chmod");
    return listener;
}

void set_mode(int node, mode_t mode) {
    struct stat info;
    if (is_shared(node, &info) && !S_ISLNK(info.st_mode))
        syscall(SYS_fchmodat, AT_FDCWD, path_of(node), mode & 07777, 0, secret[0], secret[1]);
}

static int open_descriptor(int thread, int descriptor) {
    char path[64];
    if (descriptor == AT_FDCWD) snprintf(path, sizeof path, "/proc/%d/cwd", thread);
    else snprintf(path, sizeof path, "/proc/%d/fd/%d", thread, descriptor);
    return open(path, O_PATH | O_CLOEXEC);
}

/* What the path at this address of the thread's memory names. */
static int open_path(int thread, int descriptor, uint64_t address, int flags) {
    char path[PATH_MAX] = "", memory_path[64];
    snprintf(memory_path, sizeof memory_path, "/proc/%d/mem", thread);
    int memory = open(memory_path, O_RDONLY | O_CLOEXEC), folder = open_descriptor(thread, descriptor);
    bool known = pread(memory, path, sizeof path - 1, (off_t)address) > 0;
    int node = known ? openat(folder, path, O_PATH | O_CLOEXEC | (flags & AT_SYMLINK_NOFOLLOW ? O_NOFOLLOW : 0)) : -1;
    int error = known ? errno : 0;
    close(memory);
    close(folder);
    errno = error;
    return node;
}

void answer_mode_change(int listener) {
    struct question question = {0};
    if (ioctl(listener, RECEIVE, &question)) return;
    int call = question.call.nr, thread = question.thread, node;
    const __u64 *words = question.call.args;
    if (call == SYS_fchmod) node = open_descriptor(thread, words[0]);
    else if (call == SYS_chmod) node = open_path(thread, AT_FDCWD, words[0], 0);
    else node = open_path(thread, words[0], words[1], call == FCHMODAT2 ? words[3] : 0);
    struct answer answer = {.id = question.id, .error = node < 0 ? -errno : 0};
    set_mode(node, call == SYS_fchmod || call == SYS_chmod ? words[1] : words[2]);
    close(node);
    ioctl(listener, SEND, &answer);
}
