/* The link between the supervisors of a program and of its interactor. It carries frames, and never blocks.
 * It is a socket of their own where the host can hand one over. Otherwise the host copies the frames. */
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16, HEADER_BYTES = 64 };

static int in, out;
static struct queue inbox, outbox;

size_t queued(const struct queue *queue) { return queue->end - queue->start; }

void enqueue(struct queue *queue, const char *bytes, size_t size) {
    if (queue->start >= queued(queue) && queue->start) {
        memmove(queue->bytes, queue->bytes + queue->start, queued(queue));
        queue->end -= queue->start;
        queue->start = 0;
    }
    if (queue->end + size > queue->room) {
        queue->room = 2 * (queue->end + size);
        if (!(queue->bytes = realloc(queue->bytes, queue->room))) fail("realloc");
    }
    if (size) memcpy(queue->bytes + queue->end, bytes, size);
    queue->end += size;
}

/* What a closed file would get is dropped. */
void write_queue(struct queue *queue, int file) {
    if (!queued(queue)) return;
    ssize_t size = write(file, queue->bytes + queue->start, queued(queue));
    if (size >= 0) queue->start += (size_t)size;
    else if (errno != EAGAIN) queue->start = queue->end;
}

void free_queue(struct queue *queue) {
    free(queue->bytes);
    *queue = (struct queue){0};
}

/* The host sends one byte with a socket. An engine such as podman passes on the byte alone. */
static int receive_socket(void) {
    char byte;
    union {
        char bytes[CMSG_SPACE(sizeof(int))];
        struct cmsghdr header;
    } rights = {0};
    struct iovec data = {&byte, 1};
    struct msghdr message = {.msg_iov = &data, .msg_iovlen = 1, .msg_control = &rights, .msg_controllen = sizeof rights};
    ssize_t size = recvmsg(0, &message, MSG_CMSG_CLOEXEC);
    if (size < 0 && errno == ENOTSOCK) size = read(0, &byte, 1);
    if (size != 1) _exit(0);
    int socket = -1;
    if (rights.header.cmsg_type == SCM_RIGHTS) memcpy(&socket, CMSG_DATA(&rights.header), sizeof socket);
    return socket;
}

static void set_blocking(int file, bool blocking) {
    int flags = fcntl(file, F_GETFL) & ~O_NONBLOCK;
    fcntl(file, F_SETFL, blocking ? flags : flags | O_NONBLOCK);
}

void open_link(void) {
    /* The host waits for this, so that the buffer of `stdin` never takes what is meant for the link. */
    send_text("link", "");
    fflush(stdout);
    int socket = receive_socket();
    send_text("link", socket < 0 ? "relayed" : "direct");
    fflush(stdout);
    in = socket < 0 ? 0 : socket;
    out = socket < 0 ? 1 : socket;
    set_blocking(in, false);
    set_blocking(out, false);
}

void close_link(void) {
    set_blocking(in, true);
    set_blocking(out, true);
    if (in != 0) close(in);
    free_queue(&inbox);
    free_queue(&outbox);
}

size_t unsent_bytes(void) { return queued(&outbox); }

void link_events(struct pollfd events[static 3], bool reading) {
    events[0] = (struct pollfd){in == 0 ? -1 : 0, POLLIN, 0};
    events[1] = (struct pollfd){reading ? in : -1, POLLIN, 0};
    events[2] = (struct pollfd){unsent_bytes() ? out : -1, POLLOUT, 0};
}

void flush_link(void) { write_queue(&outbox, out); }

void send_to_partner(const char *tag, const char *content, size_t size) {
    char header[HEADER_BYTES];
    enqueue(&outbox, header, (size_t)snprintf(header, sizeof header, "%s %zu\n", tag, size));
    enqueue(&outbox, content, size);
    flush_link();
}

bool read_link(frame_handler *handle) {
    static char chunk[CHUNK_BYTES];
    ssize_t got = read(in, chunk, sizeof chunk);
    if (got < 0 && errno == EAGAIN) return true;
    if (got <= 0 && in == 0) _exit(0); /* the host has gone */
    if (got <= 0) return false;
    enqueue(&inbox, chunk, (size_t)got);
    while (queued(&inbox)) {
        char *start = inbox.bytes + inbox.start, header[HEADER_BYTES] = "", tag[16];
        char *line_end = memchr(start, '\n', MIN(queued(&inbox), sizeof header - 1));
        if (!line_end) break;
        size_t size, header_size = (size_t)(line_end + 1 - start);
        memcpy(header, start, header_size);
        if (sscanf(header, "%15s %zu", tag, &size) != 2) fail("unreadable frame of the partner");
        if (queued(&inbox) < header_size + size) break;
        handle(tag, line_end + 1, size);
        inbox.start += header_size + size;
    }
    return true;
}
