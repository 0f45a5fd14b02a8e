#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *read_line(void) {
    char *line = NULL;
    size_t capacity = 0;
    getline(&line, &capacity, stdin);
    return line;
}

int main(void) {
    int count = atoi(read_line()), kept = 0;
    char **notes = calloc(count + 1, sizeof *notes), mark[16];
    for (int i = 0; i < count; i++) notes[i] = read_line();
    for (int i = 0; i < count && scanf("%15s", mark) == 1; i++)
        if (!strcmp(mark, "keep")) notes[kept++] = notes[i];
    printf("%d\n", kept);
    for (int i = 0; i < kept; i++) fputs(notes[i], stdout);
}
