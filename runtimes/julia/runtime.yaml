title: Julia
aliases: [jl]
extensions: [.jl]
fence: julia
comment: "#"
position: 15
prompt_note: It runs as a script on Julia 1.10, with the standard library only.
library_note: It runs as a script on Julia 1.10.
flush_note: Call `flush(stdout)`.

packages: [julia=1.10]
environment:
  LD_LIBRARY_PATH: /opt/toolchain/lib # its LLVM does not find zlib by itself
  OPENBLAS_NUM_THREADS: "1"
  JULIA_DEPOT_PATH: /tmp/depot:/opt/prepared:/opt/toolchain/share/julia
setup: [sh, /opt/support/setup.sh]

source: main.jl
compile:
  command: [julia, --startup-file=no, --compile=min, -O0, /opt/support/check_syntax.jl, main.jl]
run:
  command: [julia, --startup-file=no, "--heap-size-hint={heap_mb}M", main.jl]
allowance: {seconds: 2, memory_mb: 320, memory_factor: 1.25} # it compiles the program as it runs
out_of_memory: OutOfMemoryError

managers:
  pkg:
    install: [julia, --startup-file=no, managers/pkg.jl]
    folder: /opt/libraries/pkg
    environment:
      JULIA_DEPOT_PATH: /tmp/depot:/opt/libraries/pkg:/opt/toolchain/share/julia
    manifests: {Project.toml: [name], JuliaProject.toml: [name]}
    settings:
      prefix: JULIA_
      names: [pkg-server, pkg-server-registry-preference, pkg-use-cli-git, "*no-verify-hosts"]
      certificates: [JULIA_SSL_CA_ROOTS_PATH]
library_sources: [pkg]
imports:
  pattern: '(?m)(?:^|;)[ \t]*(?:using|import)[ \t]+((?:[\w. \t]|,\s*)+)'
  item: '(?:^|,)\s*(\w+)'
  probe: import {name}
