#include "supervisor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_WORDS = 256, STDERR_END_BYTES = 4096 };

static bool filtered;

static void append(char **words, char *word) {
    int count = 0;
    while (words[count]) count++;
    if (count == MOST_WORDS) fail("too many arguments or variables");
    words[count] = word;
}

static void read_limits(struct limits *limits, size_t length) {
    char *text = read_text(length);
    if (sscanf(text, "%ld %ld %ld %ld %ld %ld %ld %ld", &limits->cpu_us, &limits->idle_us, &limits->wall_us,
               &limits->memory_bytes, &limits->output_bytes, &limits->stack_bytes, &limits->threads,
               &limits->user_threads) != 8)
        fail("unreadable limits");
    free(text);
}

static int64_t read_number(size_t length) {
    char *text = read_text(length);
    int64_t number = atol(text);
    free(text);
    return number;
}

static void read_box_file(size_t length) {
    char tag[16], *path = read_text(length);
    int file = create_box_file(path);
    if (!read_header(tag, &length)) _exit(0);
    read_into_file(file, length);
    close(file);
    free(path);
}

static void pipe_output(struct request *request) {
    open_pipe(&request->streams[1], false);
    open_pipe(&request->streams[2], false);
}

static void take_role(struct request *request, enum role role, size_t length) {
    request->role = role;
    request->success_status = (int)read_number(length);
}

/* Returns whether the host wants the files of /box back. */
static bool read_request(struct request *request) {
    char tag[16];
    bool collect = false;
    for (size_t length; read_header(tag, &length);) {
        if (!strcmp(tag, "argument")) append(request->arguments, read_text(length));
        else if (!strcmp(tag, "variable")) append(request->environment, read_text(length));
        else if (!strcmp(tag, "resident")) request->resident_line = read_text(length);
        else if (!strcmp(tag, "new_program")) request->serves = NEW_PROGRAM;
        else if (!strcmp(tag, "same_program")) request->serves = SAME_PROGRAM;
        else if (!strcmp(tag, "file")) read_box_file(length);
        else if (!strcmp(tag, "stdin")) read_into_file(request->streams[0].file, length);
        else if (!strcmp(tag, "pipe_input")) open_pipe(&request->streams[0], true);
        else if (!strcmp(tag, "pipe_output")) pipe_output(request);
        else if (!strcmp(tag, "program")) take_role(request, PROGRAM, length);
        else if (!strcmp(tag, "interactor")) take_role(request, INTERACTOR, length);
        else if (!strcmp(tag, "limits")) read_limits(&request->limits, length);
        else if (!strcmp(tag, "collect")) collect = true;
        else if (!strcmp(tag, "share")) request->share_bytes = read_number(length);
        else if (!strcmp(tag, "folder")) request->folder = read_text(length);
        else if (!strcmp(tag, "entry")) read_shared_entry(length);
        else if (!strcmp(tag, "remove")) remove_shared_entry(length);
        else if (!strcmp(tag, "keep")) request->keep = true;
        else if (!strcmp(tag, "run")) return collect;
        else fail("unknown frame");
    }
    _exit(0);
}

/* Compilers put the cause first and tracebacks put it last, so both ends are kept. */
static void send_stderr(int file) {
    size_t size = file_size(file), head = MIN(size, STDERR_END_BYTES), tail = MIN(size - head, STDERR_END_BYTES);
    send_file("stderr", file, 0, head);
    if (head + tail < size) send_text("stderr", "\n[...]\n");
    send_file("stderr", file, (off_t)(size - tail), tail);
}

/* A filter cannot be taken back, so a container's first request decides for all. */
static int mode_changes(const struct request *request) {
    static bool decided;
    static int listener = -1;
    if (filtered && !decided) listener = restrict_modes(request->share_bytes > 0);
    decided = true;
    return listener;
}

static bool serve_request(void) {
    char *arguments[MOST_WORDS + 1] = {0}, *environment[MOST_WORDS + 1] = {0}, summary[128];
    struct request request = {
        .arguments = arguments,
        .environment = environment,
        .streams = {create_stream("stdin"), create_stream("stdout"), create_stream("stderr")},
    };
    bool collect = read_request(&request);
    request.mode_changes = mode_changes(&request);
    forget_access(request.streams[0].file);
    struct outcome outcome = execute(&request);

    int output = request.streams[1].file;
    if (request.role != ALONE) send_transcript();
    if (request.role != ALONE && gave_end_of_input()) send_text("end_of_input", "");
    send_file("stdout", output, 0, MIN(file_size(output), (size_t)request.limits.output_bytes));
    send_stderr(request.streams[2].file);
    if (collect) send_box_files();
    if (request.share_bytes) send_shared_entries(request.share_bytes);
    size_t written = written_bytes(&request);
    bool input_read = was_read(&request.streams[0]);
    for (int stream = 0; stream < 3; stream++) close_stream(&request.streams[stream]);
    bool clean = request.keep ? empty_folder("/io") : empty_scratch();
    snprintf(summary, sizeof summary, "%s %d %ld %ld %ld %zu %d %d", outcome.stop, outcome.status, outcome.cpu_us,
             outcome.idle_us, outcome.memory_bytes, written, input_read, clean);
    send_text("outcome", summary);
    fflush(stdout);

    for (char **word = arguments; *word; word++) free(*word);
    for (char **word = environment; *word; word++) free(*word);
    free(request.resident_line);
    free(request.folder);
    return clean;
}

int main(void) {
    /* Anywhere else, ending "all other processes" would end the user's. */
    if (getpid() != 1) {
        fputs("the supervisor runs only as process 1 of a container\n", stderr);
        return 70;
    }
    if (chdir("/box")) fail("/box");
    umask(022);
    watch_children();
    filtered = restrict_syscalls();
    send_text("ready", filtered ? "filtered" : "unfiltered");
    fflush(stdout);
    while (serve_request()) {}
}
