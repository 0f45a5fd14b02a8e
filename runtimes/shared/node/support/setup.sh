set -eu
# A snapshot serves only a Node with the flags that built it.
snapshot() { node --stack-size=1000000 --min-semi-space-size=32 --build-snapshot "$@"; }
snapshot --snapshot-blob=/opt/prepared/node.blob /opt/support/warm.js
echo 1 | snapshot --snapshot-blob=/opt/prepared/forking.blob --single-threaded /opt/support/rehearse.js > /tmp/printed

# A language that extends this one without the C compiler does not fork.
command -v x86_64-conda-linux-gnu-gcc || exit 0
x86_64-conda-linux-gnu-gcc -std=gnu23 -O2 -Wall -Wextra -Werror -shared -fPIC -s -isystem /opt/toolchain/include \
    /opt/support/fork.c -ldl -pthread -o /opt/prepared/fork.so
cd /opt/toolchain
rm -rf bin/x86_64-conda-linux-gnu-* lib/gcc libexec/gcc x86_64-conda-linux-gnu
