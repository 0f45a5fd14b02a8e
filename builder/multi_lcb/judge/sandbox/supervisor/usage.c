#include "supervisor.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* The next numbered entry of a /proc folder, leaving out the supervisor; 0 at the end. */
int next_id(DIR *folder) {
    for (struct dirent *entry; folder && (entry = readdir(folder));)
        if (atoi(entry->d_name) > 1) return atoi(entry->d_name);
    if (folder) closedir(folder);
    return 0;
}

/* Empty when the process has just gone. */
static const char *read_proc(int id, const char *name) {
    static char text[4096];
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", id, name);
    int file = open(path, O_RDONLY);
    ssize_t length = file < 0 ? 0 : read(file, text, sizeof text - 1);
    if (file >= 0) close(file);
    text[length > 0 ? length : 0] = '\0';
    return text;
}

struct process {
    char state;
    long ticks, threads, pages;
};

static struct process read_process(int id) {
    struct process process = {0};
    long user = 0, system = 0, reaped_user = 0, reaped_system = 0;
    const char *after_name = strrchr(read_proc(id, "stat"), ')');
    if (after_name)
        sscanf(after_name, ") %c %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %ld %ld %ld %ld %*s %*s %ld %*s %*s %*s %ld",
               &process.state, &user, &system, &reaped_user, &reaped_system, &process.threads, &process.pages);
    process.ticks = user + system + reaped_user + reaped_system;
    return process;
}

static DIR *open_threads(int id) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", id);
    return opendir(path);
}

/* A process whose first thread has exited shows its memory only under the others. */
static int64_t resident_bytes(int id, struct process process) {
    if (process.state == 'Z' && process.threads > 1) {
        DIR *threads = open_threads(id);
        for (int thread; (thread = next_id(threads));)
            if (!process.pages) process.pages = read_process(thread).pages;
    }
    return process.pages * sysconf(_SC_PAGESIZE);
}

int64_t reaped_cpu_us(void) {
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    return (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000 + used.ru_utime.tv_usec + used.ru_stime.tv_usec;
}

/* Of all its threads, and finer than the ticks of /proc. */
int64_t process_cpu_us(pid_t id) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(id, &clock) || clock_gettime(clock, &used)) return 0;
    return used.tv_sec * 1000000 + used.tv_nsec / 1000;
}

struct usage sample_usage(void) {
    struct usage total = {.cpu_us = reaped_cpu_us()};
    DIR *processes = opendir("/proc");
    if (!processes) fail("/proc");
    for (int id; (id = next_id(processes));) {
        struct process process = read_process(id);
        total.cpu_us += process.ticks * 1000000 / sysconf(_SC_CLK_TCK);
        total.memory_bytes += resident_bytes(id, process);
        total.threads += process.threads;
        total.processes++;
    }
    return total;
}

/* Slower than sample_usage, but counts a page that forked processes share only once. */
int64_t proportional_memory_bytes(void) {
    int64_t total = 0;
    DIR *processes = opendir("/proc");
    for (int id; (id = next_id(processes));) {
        const char *line = strstr(read_proc(id, "smaps_rollup"), "\nPss:");
        total += line ? atol(line + strlen("\nPss:")) * 1024 : resident_bytes(id, read_process(id));
    }
    return total;
}

/* Waiting for a core or for the disk is the machine's doing, not the program's. */
bool any_thread_runnable(void) {
    bool found = false;
    DIR *processes = opendir("/proc");
    for (int id; (id = next_id(processes));) {
        DIR *threads = open_threads(id);
        for (int thread; (thread = next_id(threads));) {
            char state = found ? 'R' : read_process(thread).state;
            found = state == 'R' || state == 'D';
        }
    }
    return found;
}

/* An event loop that only waits for input still has its runtime's timers: V8 collects garbage after 8 s. */
enum { LONG_TIMEOUT_MS = 5000 };

static bool is_input(int thread, long descriptor, const struct stat *input) {
    char path[64];
    struct stat info;
    snprintf(path, sizeof path, "/proc/%d/fd/%ld", thread, descriptor);
    return !stat(path, &info) && info.st_ino == input->st_ino && info.st_dev == input->st_dev;
}

/* The kernel shows the system call that a thread is blocked in, with its arguments. */
static enum activity thread_activity(int thread, bool first, const struct stat *input) {
    char state = read_process(thread).state;
    if (state == 'R' || state == 'D') return BUSY;
    if (state != 'S') return ASLEEP;
    long call;
    unsigned long words[4];
    const char *text = read_proc(thread, "syscall");
    if (!*text) return POLLING; /* this host does not show it */
    if (sscanf(text, "%ld %lx %lx %lx %lx", &call, words, words + 1, words + 2, words + 3) != 5) return BUSY;
    bool endless;
    switch (call) {
    case SYS_read:
    case SYS_readv: return is_input(thread, (int)words[0], input) ? READING : ASLEEP;
    case SYS_write:
    case SYS_writev: return BUSY;
    case SYS_select:
    case SYS_pselect6: return words[0] ? POLLING : ASLEEP;
    case SYS_poll: endless = (int)words[2] < 0; break;
    case SYS_ppoll: endless = !words[2]; break;
    case SYS_epoll_wait:
    case SYS_epoll_pwait: endless = (int)words[3] < 0 || (int)words[3] >= LONG_TIMEOUT_MS; break;
    case SYS_splice:
    case SYS_sendfile:
    case SYS_restart_syscall: return POLLING;
    default: return ASLEEP;
    }
    /* An event loop is in the first thread. A runtime's other threads always wait so. */
    return endless && first ? READING : POLLING;
}

/* Of the thread that is most active. */
enum activity sample_activity(int input_pipe) {
    struct stat input;
    if (fstat(input_pipe, &input)) fail("fstat");
    enum activity most = ASLEEP;
    DIR *processes = opendir("/proc");
    for (int id; (id = next_id(processes));) {
        DIR *threads = open_threads(id);
        for (int thread; (thread = next_id(threads));) {
            enum activity activity = most == BUSY ? BUSY : thread_activity(thread, thread == id, &input);
            most = MAX(most, activity);
        }
    }
    return most;
}
