#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct field {
    char scalar[8];
    int levels;
    int one_line;
};

static char *line;
static size_t capacity;

/* Returns the line's length, since a string may hold a zero byte. */
static size_t read_line(void) {
    ssize_t length = getline(&line, &capacity, stdin);
    if (length < 1) exit(1);
    line[length - 1] = '\0';
    return length - 1;
}

static long long parse_integer(const char *text) {
    errno = 0;
    long long value = strtoll(text, NULL, 10);
    if (errno) {
        perror(text);
        exit(1);
    }
    return value;
}

static void echo_scalar(const char *scalar, const char *text, size_t length) {
    if (!strcmp(scalar, "int")) printf("%lld", parse_integer(text));
    else if (!strcmp(scalar, "float")) printf("%.17g", strtod(text, NULL));
    else if (!strcmp(scalar, "bool")) fputs(strcmp(text, "true") ? "false" : "true", stdout);
    else fwrite(text, 1, length, stdout);
}

static void echo(const struct field *field, int levels) {
    size_t length = read_line();
    if (levels) {
        long long rows = parse_integer(line);
        printf("%lld\n", rows);
        while (rows--) echo(field, levels - 1);
        return;
    }
    char *item = line, *end = line + length;
    for (char *space; field->one_line && (space = memchr(item, ' ', end - item)); item = space + 1) {
        *space = '\0';
        echo_scalar(field->scalar, item, space - item);
        putchar(' ');
    }
    if (!field->one_line || item < end) echo_scalar(field->scalar, item, end - item);
    putchar('\n');
}

int main(void) {
    int field_count, test_count;
    read_line();
    sscanf(line, "%d %d", &field_count, &test_count);
    struct field fields[field_count];
    for (int i = 0; i < field_count; i++) {
        read_line();
        sscanf(line, "%7s %d %d", fields[i].scalar, &fields[i].levels, &fields[i].one_line);
    }
    while (test_count--)
        for (int i = 0; i < field_count; i++) echo(&fields[i], fields[i].levels);
}
