#include <stdio.h>

long long a, left[200000000], right[200000000], b;

int main(void) {
    if (scanf("%lld %lld", &a, &b) != 2) return 1;
    left[a % 7] = a;
    right[199999999 - b % 7] = b;
    printf("%lld\n", left[a % 7] + right[199999999 - b % 7]);
}
