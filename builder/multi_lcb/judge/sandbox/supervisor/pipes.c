/* A stream that the host wants as a pipe still has its file: the supervisor copies between the two. */
#include "supervisor.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20 };

static char chunk[1 << 16];

void close_our_end(struct stream *stream) {
    if (stream->our_end >= 0) close(stream->our_end);
    stream->our_end = -1;
}

/* The program's end stays open here too, so a write never meets a closed pipe. */
void open_pipe(struct stream *stream, bool input) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC)) fail("pipe");
    stream->program_end = ends[input ? 0 : 1];
    stream->our_end = ends[input ? 1 : 0];
    fcntl(stream->our_end, F_SETFL, O_NONBLOCK);
    fcntl(stream->our_end, F_SETPIPE_SZ, PIPE_BYTES); /* where this is refused, it is only slower */
}

static void feed(struct stream *input) {
    while (input->our_end >= 0) {
        ssize_t size = pread(input->file, chunk, sizeof chunk, input->copied);
        if (size < 0) fail("reading the input");
        if (size == 0) return close_our_end(input);
        if ((size = write(input->our_end, chunk, (size_t)size)) < 0) return;
        input->copied += size;
    }
}

/* One byte past the limit is enough to show that it was passed. */
static void drain(struct stream *output, int64_t most_bytes) {
    for (ssize_t size; output->our_end >= 0 && output->copied <= most_bytes; output->copied += size) {
        if ((size = read(output->our_end, chunk, sizeof chunk)) <= 0) return;
        /* A full folder loses the output, as it would if the program wrote to the file itself. */
        if (pwrite(output->file, chunk, (size_t)size, output->copied) != size) return;
    }
}

/* Copies all that can be copied without waiting. In an interaction, partner.c has the input and the output. */
void pump(struct request *request) {
    if (request->role == ALONE) {
        feed(&request->streams[0]);
        drain(&request->streams[1], request->limits.output_bytes);
    }
    drain(&request->streams[2], request->limits.output_bytes);
}

/* The kernel notes the first read of a file, or its mapping, as its time of access. */
bool was_read(const struct stream *input) {
    if (input->program_end == input->file) return was_accessed(input->file);
    int waiting = 0;
    ioctl(input->program_end, FIONREAD, &waiting);
    return waiting < input->copied;
}

void close_stream(struct stream *stream) {
    close_our_end(stream);
    if (stream->program_end != stream->file) close(stream->program_end);
    close(stream->file);
}
