/* No header, no return type, `gets`, and a pointer of the wrong type for qsort. */
char line[99];
long long numbers[2];

compare(a, b) long long *a, *b; { return *a > *b; }

main() {
    void qsort(void *, unsigned long, unsigned long, int (*)(const void *, const void *));
    int address = line;
    gets(line);
    sscanf(line, "%lld %lld", numbers, numbers + 1);
    qsort(numbers, 2, 8, compare);
    printf("%lld\n", numbers[0] + numbers[1]);
}
