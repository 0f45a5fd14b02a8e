set -eu
cd /opt/toolchain/lib
cp /opt/support/sitecustomize.py pypy3.9
# The toolchain is read-only from here on, so byte code that is missing or stale would be made on every import.
pypy3 -m compileall -q -x '/(tests?|lib2to3|idlelib)/' --invalidation-mode unchecked-hash -f pypy3.9 python3.9
