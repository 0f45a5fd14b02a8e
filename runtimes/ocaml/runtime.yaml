title: OCaml
aliases: [ml]
extensions: [.ml]
fence: ocaml
comment: "(*"
comment_end: "*)"
position: 16
prompt_note: It is compiled by ocamlopt 5.3, with the standard library, Str and Unix only.
library_note: It is compiled by ocamlopt 5.3, with Str and Unix.
flush_note: Call `flush stdout`.

packages: [ocaml=5.3, gcc_impl_linux-64=14.3, sysroot_linux-64=2.28]
environment: # as the package's activation script sets them
  OCAMLLIB: /opt/toolchain/lib/ocaml
  CONDA_OCAML_AS: x86_64-conda-linux-gnu-as
  CONDA_OCAML_CC: x86_64-conda-linux-gnu-gcc
  CONDA_OCAML_MKEXE: x86_64-conda-linux-gnu-gcc -ldl -s

source: main.ml
compile:
  command:
    - sh
    - -c
    - ocamlopt -inline 100 -w -a -I +str -I +unix str.cmxa unix.cmxa main.ml -o main && rm main.cm? main.o
run:
  command: [./main]
out_of_memory: "[Oo]ut of memory"

imports:
  # The big numbers are mostly used without `open`.
  pattern: '\b(?:open!?|include)[ \t]+([A-Z]\w*)|(?<![\w.])(Z|Q|Num|Big_int)\.[a-z(]'
  own: '\bmodule\s+(?:rec\s+|type\s+)?(\w+)'
  probe: open {name}
