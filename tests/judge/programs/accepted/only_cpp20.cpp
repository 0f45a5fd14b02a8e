#include <bits/stdc++.h>

int main() {
    std::vector<long long> numbers;
    std::ranges::copy(std::views::istream<long long>(std::cin), std::back_inserter(numbers));
    std::cout << std::format("{}\n", numbers[0] + numbers[1]);
}
