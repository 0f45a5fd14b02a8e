/* One side of an interaction: it joins the command's standard input and output to the link.
 *
 * Neither side ever writes to a closed pipe. The frames are:
 *   data   what the other side's command wrote
 *   waits  the interactor waits for input, having been given so many bytes
 *   eof    the command has closed its output, and reads on
 *   end    the command has ended, with success or not. Nothing follows. */
#include "supervisor.h"

#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

/* Past either of these, the writer blocks, as it does on a full pipe. */
enum { MOST_UNSENT_BYTES = 1 << 20, MOST_UNREAD_BYTES = 16 << 20 };
enum { DEADLOCK_US = 2000000, LONGEST_TIMER_US = 10000000, TRANSCRIPT_BYTES = 4096 };
enum { MOST_COST_A_TURN_US = 20, MOST_COST_US = 10000000 };
enum speaker { NOBODY, WE, THEY };

static struct state {
    enum role role;
    struct queue unread; /* by our command */
    int64_t sent, received, turns;
    int64_t own_cpu_before_us;
    int64_t deadlocked_us, polled_us; /* since either side last wrote */
    enum speaker last_speaker;
    bool turned;                /* the speaker has changed since the last sample */
    bool partner_waits;         /* it has said so since the last sample, and nothing has been written since */
    bool partner_closed, partner_ended, partner_failed;
    bool told_of_closing, gave_end_of_input, leaving;
    char transcript[TRANSCRIPT_BYTES]; /* a ring */
    size_t transcribed;
} state;

static void transcribe(char byte) { state.transcript[state.transcribed++ % TRANSCRIPT_BYTES] = byte; }

/* Lines get the marks of a Kattis .interaction file. */
static void add_to_transcript(enum speaker speaker, const char *bytes, size_t size) {
    bool in_line = state.transcribed && state.transcript[(state.transcribed - 1) % TRANSCRIPT_BYTES] != '\n';
    if (in_line && speaker != state.last_speaker) {
        transcribe('\n');
        in_line = false;
    }
    for (size_t index = size - MIN(size, TRANSCRIPT_BYTES); index < size; index++) {
        if (!in_line) transcribe(speaker == WE ? '>' : '<');
        transcribe(bytes[index]);
        in_line = bytes[index] != '\n';
    }
}

void send_transcript(void) {
    size_t size = MIN(state.transcribed, TRANSCRIPT_BYTES);
    printf("stdout %zu\n", size);
    for (size_t index = state.transcribed - size; index < state.transcribed; index++)
        putchar(state.transcript[index % TRANSCRIPT_BYTES]);
}

static void note_data(enum speaker speaker, const char *bytes, size_t size) {
    if (state.role == PROGRAM) add_to_transcript(speaker, bytes, size);
    *(speaker == WE ? &state.sent : &state.received) += (int64_t)size;
    if (speaker != state.last_speaker) {
        state.turned = true;
        state.turns++;
    }
    state.last_speaker = speaker;
    state.partner_waits = false;
    state.deadlocked_us = state.polled_us = 0;
}

static void handle_frame(const char *tag, const char *content, size_t size) {
    if (!strcmp(tag, "data")) {
        note_data(THEY, content, size);
        if (!state.leaving) enqueue(&state.unread, content, size);
    } else if (!strcmp(tag, "waits")) {
        /* With another count, some of our data was still on its way. */
        state.partner_waits = size == sizeof state.sent && !memcmp(content, &state.sent, size);
    } else if (!strcmp(tag, "eof")) {
        state.partner_closed = true;
    } else {
        state.partner_ended = true;
        state.partner_failed = size == 0;
    }
}

static void receive(void) {
    if (!read_link(handle_frame) && !state.partner_ended) state.partner_ended = state.partner_failed = true;
}

/* Returns whether there was any. */
static bool pass_on_output(struct stream *output) {
    static char chunk[1 << 16];
    ssize_t size = output->our_end < 0 ? -1 : read(output->our_end, chunk, sizeof chunk);
    if (size == 0) close_our_end(output);
    if (size <= 0) return false;
    note_data(WE, chunk, (size_t)size);
    if (!state.partner_ended) send_to_partner("data", chunk, (size_t)size);
    return true;
}

/* The interactor takes all that comes, which the program's output limit bounds. */
static bool input_is_full(void) { return state.role == PROGRAM && queued(&state.unread) > MOST_UNREAD_BYTES; }

static bool input_is_over(const struct stream *input) {
    return (state.partner_ended || state.partner_closed) && !queued(&state.unread) && input->our_end >= 0;
}

static int bytes_in_pipe(int end) {
    int size = 0;
    ioctl(end, FIONREAD, &size);
    return size;
}

/* A command whose output has not yet left is not waiting for its partner, but for us. */
static enum activity activity_of(const struct request *request) {
    enum activity activity = sample_activity(request->streams[0].program_end);
    bool output_on_its_way = unsent_bytes() || bytes_in_pipe(request->streams[1].our_end);
    return activity != ASLEEP && output_on_its_way ? BUSY : activity;
}

void meet_partner(const struct request *request) {
    state = (struct state){.role = request->role, .own_cpu_before_us = process_cpu_us(getpid())};
    open_link();
}

bool partner_events(const struct request *request, struct pollfd events[static 5]) {
    const struct stream *input = &request->streams[0], *output = &request->streams[1];
    link_events(events, !input_is_full());
    events[3] = (struct pollfd){queued(&state.unread) ? input->our_end : -1, POLLOUT, 0};
    events[4] = (struct pollfd){unsent_bytes() < MOST_UNSENT_BYTES ? output->our_end : -1, POLLIN, 0};
    if (state.partner_ended && events[0].fd == 0) events[1].fd = -1; /* the socket of a dead partner stays readable */
    return input_is_over(input);
}

void exchange(struct request *request, const struct pollfd events[static 5]) {
    if (events[4].revents) pass_on_output(&request->streams[1]);
    if (events[2].revents) flush_link();
    if (events[1].revents) receive();
    write_queue(&state.unread, request->streams[0].our_end);
}

/* An interactor sees the end of its input only once it asks for more than the program wrote. So the host
 * knows whether that end can have made it crash. */
static bool asks_for_more(const struct request *request) {
    if (bytes_in_pipe(request->streams[0].program_end)) return false;
    enum activity activity = activity_of(request);
    return activity == READING || activity == POLLING;
}

const char *follow_partner(struct request *request) {
    if (state.deadlocked_us >= MIN(DEADLOCK_US, request->limits.idle_us / 2)) return "deadlock";
    /* An interactor that has answered may be about to reject, and that answer may be what crashed the program. */
    bool may_have_decided =
        state.role == INTERACTOR && state.received && state.last_speaker == WE && !queued(&state.unread);
    if (state.partner_failed && !may_have_decided) return "partner";
    struct stream *input = &request->streams[0];
    if (!input_is_over(input) || (state.role == INTERACTOR && !asks_for_more(request))) return NULL;
    if (state.partner_failed) return "partner";
    close_our_end(input);
    state.gave_end_of_input = true;
    return NULL;
}

enum clock sample_interaction(const struct request *request, int64_t elapsed_us) {
    enum activity activity = activity_of(request);
    bool turned = state.turned, partner_waits = state.partner_waits || input_is_full();
    state.turned = state.partner_waits = false;
    if (activity == BUSY) return turned ? NO_CLOCK : WALL_CLOCK;
    if (activity == ASLEEP || state.partner_ended) return IDLE_CLOCK;

    /* An exit closes the output too, and that must arrive as `end`, so that the order of the ends is known. */
    if (request->streams[1].our_end < 0 && !state.told_of_closing) {
        send_to_partner("eof", "", 0);
        state.told_of_closing = true;
    }
    if (state.role == INTERACTOR) {
        /* An event loop may be waiting for a timer, and not for the program. */
        state.polled_us += elapsed_us;
        if (activity == READING || state.polled_us > LONGEST_TIMER_US)
            send_to_partner("waits", (const char *)&state.received, sizeof state.received);
        return NO_CLOCK;
    }
    if (partner_waits && activity == READING) state.deadlocked_us += elapsed_us;
    return partner_waits ? IDLE_CLOCK : NO_CLOCK;
}

/* Being put to sleep and woken costs CPU time, and several times as much on a busy host. The supervisor is woken
 * twice for each time that its command is, so half of its own time measures that cost as it is just now. */
int64_t switching_cost_us(void) {
    int64_t measured = (process_cpu_us(getpid()) - state.own_cpu_before_us) / 2;
    return MIN(MIN(measured, state.turns * MOST_COST_A_TURN_US), MOST_COST_US);
}

int64_t sent_bytes(void) { return state.sent; }

bool gave_end_of_input(void) { return state.gave_end_of_input; }

void pass_on_last_output(struct request *request) {
    while (pass_on_output(&request->streams[1])) {}
}

void leave_partner(bool succeeded) {
    state.leaving = true;
    free_queue(&state.unread);
    send_to_partner("end", "1", succeeded);
    while (!state.partner_ended || unsent_bytes()) {
        struct pollfd events[3];
        link_events(events, !state.partner_ended);
        poll(events, 3, -1);
        if (events[0].revents) _exit(0); /* the host has gone */
        flush_link();
        if (events[1].revents) receive();
    }
    close_link();
}
