/* Namespaces hide the host. This filter closes the ways to leave state for the next program, to reach
 * into the supervisor or a resident process, or to hold memory that no process is charged for. */
#include "supervisor.h"

#include "filter.h"

#include <linux/audit.h>
#include <sched.h>
#include <sys/socket.h>

/* Newer than the kernel headers that we build with. */
enum { IO_URING_SETUP = 425, CLONE3 = 435, PIDFD_GETFD = 438, MEMFD_SECRET = 447 };
enum { FIRST_UNKNOWN_CALL = 457 };

/* Libraries have a fallback for a call that an old kernel lacks. */
#define ABSENT(call) SKIP_UNLESS(BPF_JEQ, call, 1), RETURN(ERROR(ENOSYS))
/* Reports success and does nothing. */
#define IGNORED(call) SKIP_UNLESS(BPF_JEQ, call, 1), RETURN(ERROR(0))
#define BY_FIRST_ARGUMENT(call, test, value, then, otherwise) \
    SKIP_UNLESS(BPF_JEQ, call, 4), LOAD(args[0]), SKIP_UNLESS(test, value, 1), RETURN(then), RETURN(otherwise)

static struct sock_filter FILTER[] = {
    LOAD(arch),
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0),
    RETURN(ERROR(ENOSYS)),
    LOAD(nr),
    SKIP_UNLESS(BPF_JGE, FIRST_UNKNOWN_CALL, 1),
    RETURN(ERROR(ENOSYS)),

    /* State that outlives a process, and memory outside every process. */
    ABSENT(SYS_shmget), ABSENT(SYS_msgget), ABSENT(SYS_semget), ABSENT(SYS_mq_open),
    ABSENT(SYS_add_key), ABSENT(SYS_request_key), ABSENT(SYS_keyctl),
    ABSENT(SYS_setxattr), ABSENT(SYS_lsetxattr), ABSENT(SYS_fsetxattr),
    ABSENT(SYS_memfd_create), ABSENT(MEMFD_SECRET),
    BY_FIRST_ARGUMENT(SYS_socket, BPF_JEQ, AF_UNIX, ALLOW, ERROR(EAFNOSUPPORT)),

    /* The other processes of the container, which have the same user. */
    ABSENT(SYS_ptrace), ABSENT(SYS_process_vm_readv), ABSENT(SYS_process_vm_writev), ABSENT(PIDFD_GETFD),
    BY_FIRST_ARGUMENT(SYS_prlimit64, BPF_JEQ, 0, ALLOW, ERROR(EPERM)),
    IGNORED(SYS_setpriority), IGNORED(SYS_ioprio_set), IGNORED(SYS_sched_setaffinity),
    IGNORED(SYS_sched_setscheduler), IGNORED(SYS_sched_setparam), IGNORED(SYS_sched_setattr),

    /* Started by root, a program owns the host's /dev/null. modes.c has the filter of chmod. */
    IGNORED(SYS_chown), IGNORED(SYS_fchown), IGNORED(SYS_lchown), IGNORED(SYS_fchownat),

    /* New privileges, and parts of the kernel that no contest program needs. */
    ABSENT(SYS_unshare), ABSENT(SYS_setns), ABSENT(CLONE3),
    BY_FIRST_ARGUMENT(SYS_clone, BPF_JSET, CLONE_NEWUSER, ERROR(EPERM), ALLOW),
    ABSENT(SYS_bpf), ABSENT(SYS_perf_event_open), ABSENT(SYS_userfaultfd), ABSENT(SYS_syslog),
    ABSENT(IO_URING_SETUP),

    /* Registering for it makes a process with threads sleep for tens of milliseconds, at every start of .NET. */
    ABSENT(SYS_membarrier),

    RETURN(ALLOW),
};

/* False where there are no filters to be had: the host decides whether to go on. */
bool restrict_syscalls(void) {
    struct sock_fprog program = {sizeof FILTER / sizeof *FILTER, FILTER};
    if (prctl(PR_SET_DUMPABLE, 0) || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)) fail("prctl");
    if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0) return true;
    if (errno != EINVAL) fail("installing the system call filter");
    return false;
}
