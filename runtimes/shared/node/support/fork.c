/* Lets `node` fork. It is preloaded, to stand in for a few of Node's functions, and is also the addon of serve.js.
 * The parent never reads a program or an input. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <node/node_api.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

/* A fork that exits so ends its parent too, and the judge starts a new Node for the program. */
enum { DECLINED = 125 };
enum { STREAMS = 3, FIRST_UNUSED_FILE = 32, LARGE_MAPPING_BYTES = 16 << 20 };

static bool in_fork;
static uint64_t waited_ns;

struct request {
    char line[64];
    int streams[STREAMS];
};

/* Node's own functions, by the names that the linker knows. */

#define SPIN_EVENT_LOOP "_ZN4node21SpinEventLoopInternalEPNS_11EnvironmentE"
#define EXIT_PROCESS "_ZN4node33DefaultProcessExitHandlerInternalEPNS_11EnvironmentENS_8ExitCodeE"
#define TASK "EN2v812TaskPriorityESt10unique_ptrINS1_4TaskESt14default_deleteIS4_EERKNS1_14SourceLocationE"
#define POST_TASK "_ZN4node23WorkerThreadsTaskRunner8PostTask" TASK
#define POST_DELAYED_TASK "_ZN4node23WorkerThreadsTaskRunner15PostDelayedTask" TASK "d"
#define ORIGINAL(function, name) ((typeof(function) *)dlsym(RTLD_NEXT, name))

struct maybe_status {
    bool known;
    int status;
};
struct maybe_status spin_event_loop(void *environment) __asm__(SPIN_EVENT_LOOP);
void exit_process(void *environment, int status) __asm__(EXIT_PROCESS);
void post_task(void *runner, uint8_t priority, void *task, void *place) __asm__(POST_TASK);
void post_delayed_task(void *runner, uint8_t priority, void *task, void *place, double delay) __asm__(POST_DELAYED_TASK);
void uv_library_shutdown(void);

/* The rest of Node's exit frees memory, and waits for threads that a fork does not have. */
void exit_process(void *environment, int status) {
    if (!in_fork) ORIGINAL(exit_process, EXIT_PROCESS)(environment, status);
    uv_library_shutdown(); /* the thread pool finishes what it was given */
    fflush(NULL);
    _exit(status);
}

struct maybe_status spin_event_loop(void *environment) {
    struct maybe_status end = ORIGINAL(spin_event_loop, SPIN_EVENT_LOOP)(environment);
    if (in_fork) exit_process(environment, end.known ? end.status : DECLINED);
    return end;
}

/* V8's threads are not in a fork. With --single-threaded, hardly a program has work for them. */
void post_task(void *runner, uint8_t priority, void *task, void *place) {
    if (in_fork) _exit(DECLINED);
    ORIGINAL(post_task, POST_TASK)(runner, priority, task, place);
}

void post_delayed_task(void *runner, uint8_t priority, void *task, void *place, double delay) {
    if (in_fork) _exit(DECLINED);
    ORIGINAL(post_delayed_task, POST_DELAYED_TASK)(runner, priority, task, place, delay);
}

/* This clock stops while the parent waits, so process.uptime() and performance.now() start afresh. */
uint64_t uv_hrtime(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec - waited_ns;
}

/* V8 would keep its heap out of a fork. What a program maps may stay out of the processes that it starts. */
int madvise(void *address, size_t length, int advice) {
    return advice == MADV_DONTFORK && !in_fork ? 0 : (int)syscall(SYS_madvise, address, length, advice);
}

/* V8 scatters its heap at random. Each piece then has page tables of its own, which every fork would copy. */
void *mmap64(void *address, size_t length, int protection, int flags, int file, off64_t offset) {
    if (!(flags & MAP_FIXED) && length < LARGE_MAPPING_BYTES) address = NULL;
    return (void *)syscall(SYS_mmap, address, length, protection, flags, file, offset);
}

/* The pipes and pollers of the parent's event loops must not be a way from one program to the next. */
static void leave_parents_files(void) {
    if (in_fork) return;
    int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int number = STREAMS; number < FIRST_UNUSED_FILE; number++)
        if (number != null && fcntl(number, F_GETFD) >= 0 && dup3(null, number, O_CLOEXEC) < 0) _exit(DECLINED);
    close(null);
}

__attribute__((constructor)) static void before_node(void) {
    unsetenv("LD_PRELOAD");
    pthread_atfork(NULL, NULL, leave_parents_files); /* before libuv's handler, which opens files anew */
}

static bool receive(struct request *request) {
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof request->streams)];
    } control;
    struct iovec line = {request->line, sizeof request->line - 1};
    struct msghdr message = {.msg_iov = &line, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    ssize_t length = recvmsg(0, &message, 0);
    if (length <= 0 || message.msg_controllen < CMSG_LEN(sizeof request->streams)) return false;
    request->line[length - 1] = '\0';
    for (int stream = 0; stream < STREAMS; stream++) {
        int received = ((int *)CMSG_DATA(&control.header))[stream];
        request->streams[stream] = fcntl(received, F_DUPFD, FIRST_UNUSED_FILE);
        close(received);
    }
    return true;
}

static void become_program(const struct request *request, uv_loop_t *loop) {
    in_fork = true;
    prctl(PR_SET_DUMPABLE, 1);
    setsid();
    for (int stream = 0; stream < STREAMS; stream++)
        if (dup2(request->streams[stream], stream) < 0 || close(request->streams[stream])) _exit(DECLINED);
    if (uv_loop_fork(loop)) _exit(DECLINED);
    uv_update_time(loop);
}

static void report(pid_t child) {
    int status;
    struct rusage used;
    if (child < 0 || wait4(child, &status, 0, &used) != child) _exit(1);
    if (WIFEXITED(status) && WEXITSTATUS(status) == DECLINED) _exit(1);
    long cpu_us =
        (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000 + used.ru_utime.tv_usec + used.ru_stime.tv_usec;
    dprintf(1, "%d %ld %ld\n", WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), cpu_us, used.ru_maxrss);
}

static napi_value describe(napi_env env, const struct request *request) {
    int seed;
    if (getrandom(&seed, sizeof seed, 0) != sizeof seed) _exit(DECLINED);
    napi_value fork, value;
    napi_create_object(env, &fork);
    napi_create_string_utf8(env, request->line, NAPI_AUTO_LENGTH, &value);
    napi_set_named_property(env, fork, "step", value);
    napi_create_int32(env, getpid(), &value);
    napi_set_named_property(env, fork, "pid", value);
    napi_create_int32(env, seed, &value);
    napi_set_named_property(env, fork, "seed", value);
    napi_create_double(env, (double)waited_ns / 1e6, &value);
    napi_set_named_property(env, fork, "waitedMs", value);
    return fork;
}

/* Forks for each request, and returns only in a fork. */
static napi_value serve(napi_env env, napi_callback_info) {
    uv_loop_t *loop;
    napi_get_uv_event_loop(env, &loop);
    prctl(PR_SET_DUMPABLE, 0); /* keeps programs out of this process's memory */
    malloc_trim(0);
    uint64_t ready_ns = uv_hrtime();
    dprintf(1, "0\n");
    for (struct request request; receive(&request);) {
        pid_t child = fork();
        if (child == 0) {
            waited_ns = uv_hrtime() - ready_ns;
            become_program(&request, loop);
            return describe(env, &request);
        }
        for (int stream = 0; stream < STREAMS; stream++) close(request.streams[stream]);
        report(child);
    }
    _exit(0);
}

NAPI_MODULE_INIT() {
    napi_value function;
    napi_create_function(env, "serve", NAPI_AUTO_LENGTH, serve, NULL, &function);
    napi_set_named_property(env, exports, "serve", function);
    return exports;
}
