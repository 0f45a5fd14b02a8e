#include <stdio.h>
#include <stdlib.h>

static char *read_line(void) {
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length = getline(&line, &capacity, stdin);
    line[length - 1] = '\0';
    return line;
}

int main(void) {
    int count = atoi(read_line()), widths[count + 1];
    char **rows[count + 1];
    for (int row = 0; row < count; row++) {
        widths[row] = atoi(read_line());
        rows[row] = calloc(widths[row], sizeof(char *));
        for (int cell = 0; cell < widths[row]; cell++) rows[row][cell] = read_line();
    }
    char *separator = read_line();
    for (int row = 0; row < count; row++) {
        putchar('[');
        for (int cell = 0; cell < widths[row]; cell++) printf("%s%s", cell ? separator : "", rows[row][cell]);
        putchar(']');
    }
    putchar('\n');
}
