#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define larger(a, b) ({ typeof(a) x = (a), y = (b); x > y ? x : y; })
typedef enum { false, true } bool;

int main(void) {
    long long *new = malloc(2 * sizeof *new);
    __int128 sum(void) { return (__int128)new[0] + new[1]; }
    scanf("%lld %lld", new, new + 1);
    bool is_positive = cbrt(new[0]) * M_PI > 0;
    printf("%lld\n", (long long)larger(sum(), (__int128)is_positive));
}
