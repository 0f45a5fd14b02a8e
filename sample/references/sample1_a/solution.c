#include <limits.h>
#include <stdio.h>

int main(void) {
    long long count, post, low = LLONG_MAX, high = LLONG_MIN;
    scanf("%lld", &count);
    while (count-- && scanf("%lld", &post) == 1) {
        if (post < low) low = post;
        if (post > high) high = post;
    }
    printf("%lld\n", high - low);
}
