title: Go
aliases: [golang]
extensions: [.go]
fence: go
comment: //
default: true
position: 6
prompt_note: It is built by Go 1.24, with the standard library only.
library_note: It is built by Go 1.24.
flush_note: '`fmt.Println` writes at once, and a `bufio.Writer` needs `Flush()`.'

packages: [go-nocgo=1.24]
environment:
  GOROOT: /opt/toolchain/go
  CGO_ENABLED: "0"
  GOTOOLCHAIN: local
  GOPROXY: "off"
  GOFLAGS: -trimpath
  GOMAXPROCS: "1" # the collector's idle threads would charge more CPU time on a host with more cores
  GOMEMLIMIT: "{heap_mb}MiB"
setup: [bash, /opt/support/setup.sh]

source: main.go
compile:
  command: [bash, /opt/support/build.sh]
  fast: [bash, /opt/support/build.sh, prebuilt]
  same_refusals: true
run:
  command: [./main]
allowance: {memory_mb: 16, memory_factor: 1.25}
out_of_memory: "runtime: out of memory|runtime: cannot allocate memory"

defines_function: '\bfunc\s*(?:\([^()]*\)\s*|\s){function}\s*\('
reads_input: '\bos\.Stdin\b|\bfmt\.Scan|/dev/stdin|\bsyscall\.Read\b'

imports:
  pattern: '(?m)^[ \t]*import\b[ \t]*(?:\(([^()]*)\)|([^(\n]+))'
  item: '"([^"\n]+)"'
  probe: "package main\nimport _ \"{name}\"\nfunc main() {}"
