# Added libraries come last, so that none can hide a standard header.
for library in /opt/libraries/headers/*; do libraries+=(-idirafter "$library"); done

# -fpermissive accepts what was only a warning before GCC 14, such as a call to an undeclared function.
# The medium code model lets static arrays pass 2 GB.
build() {
    x86_64-conda-linux-gnu-gcc "$@" -O2 -w -fpermissive -mcmodel=medium -pthread -DONLINE_JUDGE \
        -isystem /opt/toolchain/include "${libraries[@]}" main.c -o main -s -fno-use-linker-plugin -lm
}

# Contest judges differ in their dialect, so a program gets the first of three in which it builds.
build -std=gnu17 2> /tmp/messages && exit
# In ISO C, a program may have its own `getline` or `y1`. With the older `inline`, a recursive function links.
build -std=c17 -fgnu89-inline 2> /dev/null && exit
# In C23, `bool` and `nullptr` need no header.
build -std=gnu23 -fgnu89-inline 2> /dev/null && exit
cat /tmp/messages >&2
exit 1
