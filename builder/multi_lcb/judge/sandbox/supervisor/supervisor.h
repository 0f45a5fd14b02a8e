/* The supervisor is process 1 of every container. It runs one command a request, measures it, ends
 * everything that it started and empties the writable folders. It judges nothing and never sees an
 * expected output. docs/internals/judge.md describes the protocol. */
#pragma once
#define _GNU_SOURCE
#include <dirent.h>
#include <poll.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/types.h>

/* frames.c: `<tag> <length>\n<bytes>` on standard input and output */
_Noreturn void fail(const char *what);
bool read_header(char tag[static 16], size_t *length);
char *read_text(size_t length);
void read_into_file(int file, size_t length);
void send_text(const char *tag, const char *text);
void send_file(const char *tag, int file, off_t offset, size_t length);

/* scratch.c: the writable folders */
int create_box_file(char *relative_path);
struct stream {
    int file;        /* under /io */
    int program_end; /* the file, or one end of a pipe */
    int our_end;     /* the pipe's other end, or -1 */
    off_t copied;    /* between the file and the pipe */
};
struct stream create_stream(const char *name);
size_t file_size(int file);
void forget_access(int file);
bool was_accessed(int file);
void send_box_files(void);
int64_t scratch_bytes(void);
bool empty_folder(const char *folder);
bool empty_scratch(void);

/* shared.c: what a suite and its program share. A node is a descriptor that was opened with O_PATH. */
#define SHARED_FOLDER "/tmp"
bool is_shared(int node, struct stat *info);
const char *path_of(int node);
void read_shared_entry(size_t length);
void remove_shared_entry(size_t length);
void send_shared_entries(int64_t room);

/* modes.c: chmod */
int restrict_modes(bool sharing); /* returns where calls wait for an answer, or -1 */
void answer_mode_change(int listener);
void set_mode(int node, mode_t mode);

/* usage.c: what all the other processes of the container use */
struct usage {
    int64_t cpu_us, memory_bytes;
    int processes, threads;
};
int next_id(DIR *folder);
struct usage sample_usage(void);
int64_t proportional_memory_bytes(void);
bool any_thread_runnable(void);
/* POLLING waits for some file, perhaps only for a while. READING waits for the input, with no time-out soon. */
enum activity { ASLEEP, POLLING, READING, BUSY };
enum activity sample_activity(int input_pipe);
int64_t reaped_cpu_us(void);
int64_t process_cpu_us(pid_t id);

/* mappings.c: anonymous shared memory */
int64_t shared_mapping_bytes(void);

/* syscalls.c */
bool restrict_syscalls(void);

/* watch.c */
struct limits {
    int64_t cpu_us, idle_us, wall_us, memory_bytes, output_bytes, stack_bytes, threads, user_threads;
};
enum role { ALONE, PROGRAM, INTERACTOR };
struct request {
    char **arguments, **environment;
    char *resident_line; /* when set, `arguments` start a process that stays and is sent this line */
    enum { ANY_PROGRAM, NEW_PROGRAM, SAME_PROGRAM } serves; /* whose code that process runs in itself */
    char *folder;        /* when set, where the command starts */
    int64_t share_bytes; /* when set, the host wants /tmp back, if it holds no more than this */
    bool keep;           /* files and processes stay for the next request */
    int mode_changes;    /* from restrict_modes */
    enum role role;      /* in an interaction */
    int success_status;  /* the exit status after which its partner may go on */
    struct stream streams[3];
    struct limits limits;
};
struct outcome {
    const char *stop; /* "exit", or what cut the command short */
    int status;       /* the exit status, or minus the signal */
    int64_t cpu_us, idle_us, memory_bytes;
};
void watch_children(void);
size_t written_bytes(const struct request *request);
struct outcome execute(struct request *request);

/* pipes.c: streams that are pipes */
void open_pipe(struct stream *stream, bool input);
void pump(struct request *request);
bool was_read(const struct stream *input);
void close_our_end(struct stream *stream);
void close_stream(struct stream *stream);

/* link.c: frames to and from the supervisor of the other side of an interaction */
struct queue {
    char *bytes;
    size_t start, end, room;
};
size_t queued(const struct queue *queue);
void enqueue(struct queue *queue, const char *bytes, size_t size);
void write_queue(struct queue *queue, int file);
void free_queue(struct queue *queue);
typedef void frame_handler(const char *tag, const char *content, size_t size);
void open_link(void);
void close_link(void);
void link_events(struct pollfd events[static 3], bool reading); /* the host's leaving, reading and writing */
bool read_link(frame_handler *handle);                          /* false when the other supervisor has died */
void send_to_partner(const char *tag, const char *content, size_t size);
void flush_link(void);
size_t unsent_bytes(void);

/* partner.c: an interaction */
enum clock { NO_CLOCK, WALL_CLOCK, IDLE_CLOCK }; /* the idle clock never runs without the wall clock */
void meet_partner(const struct request *request);
bool partner_events(const struct request *request, struct pollfd events[static 5]); /* true: look again soon */
void exchange(struct request *request, const struct pollfd events[static 5]);
const char *follow_partner(struct request *request); /* returns why the command must stop, or NULL */
enum clock sample_interaction(const struct request *request, int64_t elapsed_us);
int64_t switching_cost_us(void);
int64_t sent_bytes(void);
bool gave_end_of_input(void);
void pass_on_last_output(struct request *request);
void leave_partner(bool succeeded);
void send_transcript(void);
