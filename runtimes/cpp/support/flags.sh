# A precompiled header serves only programs that are built with the flags that it was built with.
# The medium code model lets static arrays pass 2 GB.
compiler=(x86_64-conda-linux-gnu-g++ -O2 -mcmodel=medium -pthread -DONLINE_JUDGE -isystem /opt/toolchain/include)
# Added libraries come last, so that none can hide a standard header.
for library in /opt/libraries/headers/*; do compiler+=(-idirafter "$library"); done
papers_standard=c++17
newer_standard=gnu++20

# What is precompiled for each standard, the largest first. A comma joins headers that are precompiled together.
declare -A precompiled_headers=(
    [$papers_standard]="bits/stdc++.h iostream,vector,algorithm,cmath iostream,vector,algorithm iostream,vector iostream"
    [$newer_standard]="bits/stdc++.h iostream"
)
