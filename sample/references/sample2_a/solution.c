#include <stdio.h>

int main(void) {
    long long pairs, a, b;
    scanf("%lld", &pairs);
    while (pairs-- && scanf("%lld %lld", &a, &b) == 2) puts((a + b) % 2 ? "No" : "Yes");
}
