#include "supervisor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char chunk[1 << 16];

void fail(const char *what) {
    perror(what);
    _exit(70);
}

static size_t next_chunk(size_t left) { return left < sizeof chunk ? left : sizeof chunk; }

/* The host hanging up is the normal end. When process 1 exits, the kernel ends all the others. */
static void read_exactly(char *into, size_t length) {
    if (fread(into, 1, length, stdin) != length) _exit(0);
}

bool read_header(char tag[static 16], size_t *length) {
    char line[64];
    return fgets(line, sizeof line, stdin) && sscanf(line, "%15s %zu", tag, length) == 2;
}

char *read_text(size_t length) {
    char *text = calloc(length + 1, 1);
    if (!text) fail("calloc");
    read_exactly(text, length);
    return text;
}

void read_into_file(int file, size_t length) {
    for (size_t done = 0, size; done < length; done += size) {
        size = next_chunk(length - done);
        read_exactly(chunk, size);
        if (pwrite(file, chunk, size, (off_t)done) != (ssize_t)size) fail("writing a file of the request");
    }
}

void send_text(const char *tag, const char *text) { printf("%s %zu\n%s", tag, strlen(text), text); }

void send_file(const char *tag, int file, off_t offset, size_t length) {
    printf("%s %zu\n", tag, length);
    for (size_t done = 0, size; done < length; done += size) {
        size = next_chunk(length - done);
        ssize_t got = pread(file, chunk, size, offset + (off_t)done);
        if (got < 0) fail("reading a result");
        memset(chunk + got, 0, size - got); /* a suite's thread may have cut the file meanwhile */
        fwrite(chunk, 1, size, stdout);
    }
}
