#include <bits/stdc++.h>
using namespace std;

// C++20 has a std::midpoint that fits two long longs better.
long long midpoint(__int128 a, __int128 b) { return a + b; }

int main() {
    long long a, b;
    cin >> a >> b;
    cout << midpoint(a, b) << "\n";
}
