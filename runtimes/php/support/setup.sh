set -eu
headers=$(printf -- '-isystem /opt/toolchain/include/php/%s ' . main Zend TSRM)
for name in serve pipes; do
    x86_64-conda-linux-gnu-gcc -O2 -Wall -Wextra -Werror -shared -fPIC -s $headers "/opt/support/$name.c" -ldl -o "/opt/prepared/$name.so"
done

# The C compiler was here only for those.
cd /opt/toolchain
rm -rf bin/x86_64-conda-linux-gnu-* lib/gcc libexec/gcc x86_64-conda-linux-gnu
