// The output must name any two crates of the right weight together, or say -1 where the answer does.
#include <cstdio>

static long long weights[200001];

int main(int, char** files) {
    FILE *input = fopen(files[1], "r"), *output = fopen(files[2], "r"), *answer = fopen(files[3], "r");
    long long count, target, stored, first, second = 0;
    char more;
    if (fscanf(input, "%lld %lld", &count, &target) != 2 || fscanf(answer, "%lld", &stored) != 1)
        return fprintf(stderr, "the test cannot be read"), 3;
    for (int crate = 1; crate <= count; crate++)
        if (fscanf(input, "%lld", &weights[crate]) != 1) return fprintf(stderr, "a weight is missing"), 3;

    if (fscanf(output, "%lld", &first) != 1 || (first != -1 && fscanf(output, "%lld", &second) != 1))
        return fprintf(stderr, "a number is missing"), 2;
    if (fscanf(output, " %c", &more) == 1) return fprintf(stderr, "more follows the answer"), 2;
    if (first == -1) return stored == -1 ? 0 : (fprintf(stderr, "there is a pair"), 1);
    if (first < 1 || first > count || second < 1 || second > count || first == second)
        return fprintf(stderr, "those are not two of the crates"), 1;
    if (weights[first] + weights[second] != target)
        return fprintf(stderr, "they weigh %lld together", weights[first] + weights[second]), 1;
    return stored == -1 ? (fprintf(stderr, "the stored answer misses this pair"), 3) : 0;
}
