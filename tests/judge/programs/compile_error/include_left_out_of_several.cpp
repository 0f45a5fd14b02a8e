// No precompiled header may bring <algorithm> with the others.
#include <cmath>
#include <vector>
// #include <algorithm>
#include <iostream>

int main() {
    std::vector<long long> numbers(2);
    std::cin >> numbers[0] >> numbers[1];
    std::sort(numbers.begin(), numbers.end());
    std::cout << numbers[0] + numbers[1] << '\n';
}
