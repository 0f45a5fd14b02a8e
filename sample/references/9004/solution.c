#include <stdio.h>
#include <string.h>

int main(void) {
    char *line = NULL;
    size_t capacity = 0;
    getline(&line, &capacity, stdin);
    fputs(line, stdout);
    while (getline(&line, &capacity, stdin) > 0) {
        line[strcspn(line, "\n")] = '\0';
        for (char *space; (space = strrchr(line, ' ')); *space = '\0') printf("%s ", space + 1);
        puts(line);
    }
}
