// The precompiled header has instantiated this function, and the plain one has not.
#include <bits/stdc++.h>

template <>
const int& std::max<int>(const int& first, const int&) {
    return first;
}

int main() {
    long long a, b;
    std::cin >> a >> b;
    std::cout << a + b + std::max(0, 1) << '\n';
}
