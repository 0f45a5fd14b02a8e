#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char *weights = NULL;
    size_t capacity = 0;
    long long limit, total = 0;
    getline(&weights, &capacity, stdin);
    scanf("%lld", &limit);
    for (char *item = strtok(weights, " \n"); item; item = strtok(NULL, " \n"))
        if (atoll(item) <= limit) total += atoll(item);
    printf("%lld\n", total);
}
