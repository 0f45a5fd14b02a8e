# Takes the folder of precompiled headers, or nothing.
. /opt/support/flags.sh
precompiled=${1-}
source=$(< main.cpp)

# Since GCC 13, containers do not compile if the allocator is first seen after `#pragma GCC target`.
if [[ $source =~ pragma[[:space:]]+GCC[[:space:]]+target.*#[[:space:]]*include ]]; then
    compiler+=(-include bits/allocator.h)
fi

build() {
    local standard=$1
    shift
    "${compiler[@]}" "-std=$standard" ${precompiled:+-isystem "$precompiled/$standard"} "$@" main.cpp -o main -s \
        -L/opt/toolchain/lib -Wl,-rpath,/opt/toolchain/lib -Wl,--push-state,--as-needed -lgmpxx -lgmp -Wl,--pop-state
}

# The paper's standard is first, because C++20 also changes what some valid C++17 programs do.
first=$papers_standard second=$newer_standard
# But only to the GNU dialect is __int128 an integer, and a program that asks gets no error from the other.
if [[ $source =~ __u?int128 && $source =~ is_(integral|arithmetic|signed|unsigned) ]]; then
    first=$newer_standard second=$papers_standard
fi
build "$first" -w -Wfatal-errors 2> /dev/null || build "$second"
