// The output must have the answer's tokens.
#include <cstdio>
#include <cstring>

int main(int, char** files) {
    FILE *output = fopen(files[2], "r"), *answer = fopen(files[3], "r");
    char found[64], expected[64];
    for (int place = 1; fscanf(answer, "%63s", expected) == 1; place++) {
        if (fscanf(output, "%63s", found) != 1) return fprintf(stderr, "token %d is missing", place), 2;
        if (strcmp(found, expected)) return fprintf(stderr, "token %d is %s, not %s", place, found, expected), 1;
    }
    if (fscanf(output, "%63s", found) == 1) return fprintf(stderr, "more follows the last token"), 2;
    return 0;
}
