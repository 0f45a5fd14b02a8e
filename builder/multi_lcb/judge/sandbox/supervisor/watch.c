#include "supervisor.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SAMPLE_US = 20000, SOON_US = 1000, OPEN_FILES = 1024, RESIDENT_START_US = 120000000 };
/* Shared mappings are slow to read, and count whether filled or not: PHP's JIT reserves 200 MB so. */
enum { SAMPLES_A_MAPPING_CHECK = 4, SPARE_MAPPING_BYTES = 256 << 20 };

static int child_events;
static pid_t child;       /* the command, or the resident process */
static int resident = -1; /* the socket to the resident process */

void watch_children(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    child_events = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
    if (child_events < 0) fail("signalfd");
}

static int64_t now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void set_limit(int resource, rlim_t value) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max = MIN(value, limit.rlim_max);
    if (setrlimit(resource, &limit)) fail("setrlimit");
}

/* Programs raise this limit, to recurse deeply, and some end if they may not. The memory limit still holds. */
static void set_stack(rlim_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = MIN(bytes, limit.rlim_max);
    if (setrlimit(RLIMIT_STACK, &limit)) fail("setrlimit");
}

static void start_child(const struct request *request, const int streams[3]) {
    if ((child = fork()) < 0) fail("fork");
    if (child) return;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setsid();
    if (request->folder && chdir(request->folder) && chdir(SHARED_FOLDER)) fail(SHARED_FOLDER);
    for (int stream = 0; stream < 3; stream++) dup2(streams[stream], stream);
    set_limit(RLIMIT_CORE, 0);
    set_limit(RLIMIT_NOFILE, OPEN_FILES);
    set_stack(request->limits.stack_bytes);
    set_limit(RLIMIT_FSIZE, request->limits.output_bytes + 1);
    if (request->limits.user_threads) set_limit(RLIMIT_NPROC, request->limits.user_threads);
    environ = request->environment;
    execvp(request->arguments[0], request->arguments);
    perror(request->arguments[0]);
    _exit(127);
}

static void end_all_processes(void) {
    kill(-1, SIGKILL);
    while (waitpid(-1, NULL, __WALL) > 0) {}
    if (resident >= 0) close(resident);
    resident = -1;
}

static bool child_has_exited(struct outcome *outcome) {
    struct signalfd_siginfo event;
    while (read(child_events, &event, sizeof event) > 0) {}
    int status;
    struct rusage used;
    for (pid_t reaped; (reaped = wait4(-1, &status, WNOHANG | __WALL, &used)) > 0;) {
        outcome->memory_bytes = MAX(outcome->memory_bytes, used.ru_maxrss * 1024);
        if (reaped != child) continue;
        outcome->status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
        return true;
    }
    return false;
}

/* One line: a status, and from a process that forks the program, its CPU microseconds and peak KiB. */
static bool read_reply(struct outcome *outcome) {
    char line[128] = "";
    long cpu_us = 0, memory_kib = 0;
    if (recv(resident, line, sizeof line - 1, 0) <= 0 || !strchr(line, '\n')) return false;
    int count = sscanf(line, "%d %ld %ld", &outcome->status, &cpu_us, &memory_kib);
    outcome->cpu_us = MAX(outcome->cpu_us, cpu_us);
    outcome->memory_bytes = MAX(outcome->memory_bytes, memory_kib * 1024);
    return count >= 1;
}

size_t written_bytes(const struct request *request) {
    size_t output = request->role == PROGRAM ? (size_t)sent_bytes() : file_size(request->streams[1].file);
    return MAX(output, file_size(request->streams[2].file));
}

static int64_t charged_cpu_us(const struct request *request, int64_t used_us) {
    return request->role == ALONE ? used_us : MAX(0, used_us - switching_cost_us());
}

static bool wrote_too_much(const struct request *request) {
    return (int64_t)written_bytes(request) > request->limits.output_bytes;
}

/* Waits for the next event or sample, and moves the streams' data. Returns "exit" once the command is done. */
static const char *await_event(struct request *request, struct outcome *outcome) {
    const struct stream *streams = request->streams;
    struct pollfd events[] = {
        {child_events, POLLIN, 0}, {resident, POLLIN, 0}, {request->mode_changes, POLLIN, 0},
        {streams[2].our_end, POLLIN, 0},
        /* An interaction replaces these five. */
        {0, POLLIN, 0}, {streams[0].our_end, POLLOUT, 0}, {streams[1].our_end, POLLIN, 0}, {.fd = -1}, {.fd = -1},
    };
    struct pollfd *of_host = events + 4;
    bool interacting = request->role != ALONE, soon = interacting && partner_events(request, of_host);
    poll(events, sizeof events / sizeof *events, (soon ? SOON_US : SAMPLE_US) / 1000);
    if (interacting) exchange(request, of_host);
    if (!interacting || events[3].revents) pump(request);
    if (events[2].revents & POLLIN) answer_mode_change(request->mode_changes);
    if (of_host->revents) _exit(0); /* the host has gone */
    if (events[1].revents) return read_reply(outcome) ? "exit" : "resident_lost";
    if (events[0].revents && child_has_exited(outcome)) return resident < 0 ? "exit" : "resident_lost";
    return interacting ? follow_partner(request) : NULL;
}

/* Waits until the child exits, the resident process replies, or a limit is passed. */
static struct outcome watch(struct request *request, struct limits limits, int64_t cpu_before) {
    struct outcome outcome = {0};
    int64_t start = now_us(), sampled = start, scratch_before = scratch_bytes();
    int samples = 0;
    while (!outcome.stop) {
        outcome.stop = await_event(request, &outcome);
        int64_t now = now_us();
        if (outcome.stop || now - sampled < SAMPLE_US) continue;

        struct usage used = sample_usage();
        int64_t cpu_us = used.cpu_us - cpu_before, files = scratch_bytes() - scratch_before;
        if (used.processes > 1 && used.memory_bytes + files > limits.memory_bytes)
            used.memory_bytes = proportional_memory_bytes();
        /* A late sample says that the machine is busy, not that the program slept all that time. */
        int64_t elapsed = MIN(now - sampled, 2 * SAMPLE_US);
        bool computed = cpu_us > outcome.cpu_us;
        enum clock clock = WALL_CLOCK;
        if (request->role != ALONE) clock = sample_interaction(request, elapsed);
        else if (!computed && !any_thread_runnable()) clock = IDLE_CLOCK;
        if (clock == IDLE_CLOCK && !computed) outcome.idle_us += elapsed;
        if (clock == NO_CLOCK) start += now - sampled;
        sampled = now;
        outcome.cpu_us = MAX(outcome.cpu_us, cpu_us);
        outcome.memory_bytes = MAX(outcome.memory_bytes, used.memory_bytes + files);
        int64_t mapped = ++samples % SAMPLES_A_MAPPING_CHECK ? 0 : shared_mapping_bytes() - SPARE_MAPPING_BYTES;

        if (MAX(outcome.memory_bytes, mapped) > limits.memory_bytes) outcome.stop = "memory";
        else if (wrote_too_much(request)) outcome.stop = "output";
        else if (used.threads > limits.threads) outcome.stop = "threads";
        else if (charged_cpu_us(request, cpu_us) > limits.cpu_us) outcome.stop = "cpu";
        else if (outcome.idle_us > limits.idle_us) outcome.stop = "idle";
        else if (now - start > limits.wall_us) outcome.stop = "wall";
    }
    return outcome;
}

static bool exited(struct outcome outcome) { return strcmp(outcome.stop, "exit") == 0; }

/* It talks on its standard input and output, and replies once when it is ready. */
static bool start_resident(struct request *request) {
    int ends[2], null = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)) fail("socketpair");
    start_child(request, (int[]){ends[1], ends[1], null});
    close(ends[1]);
    close(null);
    resident = ends[0];
    struct limits limits = request->limits;
    limits.cpu_us = limits.wall_us = RESIDENT_START_US;
    return exited(watch(request, limits, reaped_cpu_us()));
}

/* The program's three streams go with the line. A resident process that only reads the line never gets them. */
static void send_with_streams(const struct request *request) {
    const struct stream *streams = request->streams;
    int ends[] = {streams[0].program_end, streams[1].program_end, streams[2].program_end};
    union {
        char bytes[CMSG_SPACE(sizeof ends)];
        struct cmsghdr header;
    } rights = {.header = {.cmsg_len = CMSG_LEN(sizeof ends), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
    memcpy(CMSG_DATA(&rights.header), ends, sizeof ends);
    struct iovec line = {request->resident_line, strlen(request->resident_line)};
    struct msghdr message = {.msg_iov = &line, .msg_iovlen = 1, .msg_control = &rights, .msg_controllen = sizeof rights};
    sendmsg(resident, &message, MSG_NOSIGNAL);
}

/* Its partner can then be told when the command closes its output. */
static void let_go_of_output(struct request *request) {
    if (request->role == ALONE) return;
    close(request->streams[1].program_end);
    request->streams[1].program_end = request->streams[1].file;
}

static struct outcome send_line(struct request *request) {
    if (resident < 0 && !start_resident(request)) return (struct outcome){.stop = "resident_lost"};
    int64_t cpu_before = sample_usage().cpu_us;
    pump(request);
    send_with_streams(request);
    let_go_of_output(request);
    struct outcome outcome = watch(request, request->limits, cpu_before);
    pump(request);
    return outcome;
}

static struct outcome ask_resident(struct request *request) {
    struct outcome outcome = send_line(request);
    if (!exited(outcome) || (!request->keep && sample_usage().processes != 1)) end_all_processes();
    return outcome;
}

/* It holds a program's code, so it is measured from outside, with its start, and runs only while watched. */
static struct outcome ask_own_resident(struct request *request) {
    if (request->serves == NEW_PROGRAM) end_all_processes();
    int64_t cpu_before = resident < 0 ? 0 : process_cpu_us(child);
    kill(-1, SIGCONT);
    struct outcome outcome = send_line(request);
    kill(-1, SIGSTOP);
    struct usage used = sample_usage();
    outcome.cpu_us = MAX(outcome.cpu_us, process_cpu_us(child) - cpu_before);
    outcome.memory_bytes = MAX(outcome.memory_bytes, used.memory_bytes);
    if (!exited(outcome) || outcome.status || used.processes != 1) end_all_processes();
    return outcome;
}

static struct outcome run_command(struct request *request) {
    int64_t cpu_before = reaped_cpu_us();
    const struct stream *streams = request->streams;
    pump(request);
    start_child(request, (int[]){streams[0].program_end, streams[1].program_end, streams[2].program_end});
    let_go_of_output(request);
    struct outcome outcome = watch(request, request->limits, cpu_before);
    end_all_processes();
    pump(request);
    outcome.cpu_us = MAX(outcome.cpu_us, reaped_cpu_us() - cpu_before);
    return outcome;
}

struct outcome execute(struct request *request) {
    struct outcome outcome;
    if (request->role != ALONE) meet_partner(request);
    if (!request->resident_line) outcome = run_command(request);
    else if (request->serves == ANY_PROGRAM) outcome = ask_resident(request);
    else outcome = ask_own_resident(request);
    outcome.cpu_us = charged_cpu_us(request, outcome.cpu_us);
    if (request->role != ALONE) pass_on_last_output(request);
    if (exited(outcome) && wrote_too_much(request)) outcome.stop = "output";
    if (exited(outcome) && outcome.memory_bytes > request->limits.memory_bytes) outcome.stop = "memory";
    if (request->role != ALONE) leave_partner(exited(outcome) && outcome.status == request->success_status);
    return outcome;
}
