#include <stdio.h>

int main(void) {
    char *banner = NULL;
    size_t capacity = 0, length = 0;
    getline(&banner, &capacity, stdin);
    int skip_spaces = getchar() == 't', mirrored = 1;
    for (char *letter = banner; *letter != '\n'; letter++)
        if (*letter != ' ' || !skip_spaces) banner[length++] = *letter;
    for (size_t i = 0; i < length; i++) mirrored &= banner[i] == banner[length - 1 - i];
    puts(mirrored ? "true" : "false");
}
