#include <stdio.h>

long long a, b;

long long descend(int depth) {
    volatile long long frame[32] = {depth ? 0 : a + b};
    return (depth ? descend(depth - 1) : 0) + frame[0];
}

int main(void) {
#ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
#endif
    scanf("%lld %lld", &a, &b);
    printf("%lld\n", descend(1000000));
}
