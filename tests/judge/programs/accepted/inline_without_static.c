#include <stdio.h>

inline long long add(long long a, long long b) { return b ? add(a ^ b, (a & b) << 1) : a; }

int main(void) {
    long long a, b, (*volatile operation)(long long, long long) = add;
    scanf("%lld %lld", &a, &b);
    printf("%lld\n", operation(a, b));
}
