# Takes the folder of precompiled headers, or nothing.
. /opt/support/flags.sh
precompiled=${1-}

# Since GCC 13, containers do not compile if the allocator is first seen after `#pragma GCC target`.
if [[ $(< main.cpp) =~ pragma[[:space:]]+GCC[[:space:]]+target.*#[[:space:]]*include ]]; then
    compiler+=(-include bits/allocator.h)
fi

build() {
    local standard=$1
    shift
    "${compiler[@]}" "-std=$standard" ${precompiled:+-isystem "$precompiled/$standard"} "$@" main.cpp -o main -s \
        -L/opt/toolchain/lib -Wl,-rpath,/opt/toolchain/lib -Wl,--push-state,--as-needed -lgmpxx -lgmp -Wl,--pop-state
}

# The paper's standard is first, because C++20 also changes what some valid C++17 programs do.
build "$papers_standard" -w -Wfatal-errors 2> /dev/null || build "$newer_standard"
