title: Haskell
aliases: [hs, ghc]
extensions: [.hs]
fence: haskell
comment: "--"
position: 18
prompt_note: It is compiled by GHC 8.10, with array, bytestring, containers, mtl and text, but not vector.
library_note: It is compiled by GHC 8.10, with array, bytestring, containers, mtl and text.
flush_note: Call `hFlush stdout`, from `System.IO`.

packages: [ghc=8.10.7, gcc_impl_linux-64=14.3, sysroot_linux-64=2.28]
setup: [ghc-pkg, recache]

source: main.hs
compile:
  command: [sh, /opt/support/compile.sh]
run:
  command: [./main]
allowance: {memory_factor: 2} # its collector copies
out_of_memory: out of memory|[Hh]eap (overflow|exhausted)|Unable to commit

imports:
  pattern: '(?m)^import[ \t]+(?:qualified[ \t]+)?([A-Z][\w.]*)'
  probe: "import {name} ()\nimport Prelude\nmain = return ()"
