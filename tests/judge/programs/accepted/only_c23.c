#include <stdio.h>

int main() {
    long long a, b;
    bool is_read = scanf("%lld %lld", &a, &b) == 2;
    constexpr int thousand = 1'000;
    if (is_read) printf("%lld\n", (a + b) * thousand / thousand);
}
