#include <vector>
#include <iostream>
#define sort sort_of_the_library
#include <algorithm>
#undef sort
using namespace std;

long long sort;

int main() {
    long long other;
    cin >> sort >> other;
    cout << sort + other << '\n';
}
