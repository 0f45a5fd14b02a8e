// The output must be one number, within an absolute or relative 1e-6 of the answer.
#include <cstdio>

int main(int, char** files) {
    FILE *output = fopen(files[2], "r"), *answer = fopen(files[3], "r");
    double found, expected;
    char more;
    if (fscanf(answer, "%lf", &expected) != 1) return fprintf(stderr, "the answer is no number"), 3;
    if (fscanf(output, "%lf", &found) != 1 || fscanf(output, " %c", &more) == 1)
        return fprintf(stderr, "the output is not one number"), 2;
    double allowed = 1e-6 * (expected > 1 ? expected : 1);
    if (found >= expected - allowed && found <= expected + allowed) return 0;
    return fprintf(stderr, "%.9f is too far from %.9f", found, expected), 1;
}
