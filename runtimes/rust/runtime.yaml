title: Rust
aliases: [rs]
extensions: [.rs]
fence: rust
comment: //
default: true
position: 5
prompt_note: It is built by Rust 1.88 (edition 2021) with optimisation, with the standard library only and no crates.
library_note: It is built by Rust 1.88 (edition 2021) with optimisation.
flush_note: Call `std::io::stdout().flush().unwrap()`, with `std::io::Write` in scope, or `flush()` on your own writer.

packages: [rust=1.88, gcc_impl_linux-64=14.3, sysroot_linux-64=2.28]
environment:
  RUST_MIN_STACK: "268435456" # for deep recursion in a spawned thread
setup: [bash, /opt/support/setup.sh]

source: main.rs
compile:
  # Cargo's release profile, in one code generation unit: that takes the least CPU time, and one thread.
  # Rust's own linker takes half the time of GNU's.
  command: [rustc, main.rs, -o, main, --edition=2021, -Copt-level=3, -Ccodegen-units=1, -Cstrip=symbols,
    --cfg=ONLINE_JUDGE, --cfg=online_judge,
    -Clinker=x86_64-conda-linux-gnu-cc, "-Clink-args=-B/opt/prepared -fuse-ld=lld -Wl,--threads=1", -Awarnings]
run:
  command: [./main]
  stack_mb: 1024
out_of_memory: memory allocation of \d+ bytes failed

defines_function: '\bfn\s+{function}\s*[(<]'
reads_input: '\bstdin\b|\bfrom_raw_fd\s*\(\s*0'

imports:
  pattern: '(?m)(?:^|;)[ \t]*(?:pub[ \t]+)?(?:use[ \t]+(?:::)?|extern[ \t]+crate[ \t]+)(?!(?:crate|self|super)\b)([a-z_]\w*)'
  # What a program has defined or imported may start another `use`.
  own: '\bmod\s+(\w+)|\buse\s+[\w:]+::(\w+)'
  probe: "extern crate {name} as _; fn main() {}"
