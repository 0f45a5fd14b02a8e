set -eu
# Documentation and tools that no build uses are most of the toolchain's size.
cd /opt/toolchain
rm -rf share/{doc,info,man} bin/{cargo*,clippy-driver,rust-analyzer,rustdoc,rustfmt} libexec/gcc/*/*/{cc1*,lto1} \
    lib/rustlib/*/bin/{llc,llvm-*,opt,wasm-*}
# By the name under which the C compiler looks for it.
ln -s /opt/toolchain/lib/rustlib/*/bin/rust-lld /opt/prepared/ld.lld
