title: Swift
aliases: [swift5, swift6]
extensions: [.swift]
fence: swift
comment: //
position: 21
prompt_note: It is compiled by Swift 6.0 on Linux, in the Swift 5 language mode, with the standard library, Foundation and Glibc only.
library_note: It is compiled by Swift 6.0 on Linux, in the Swift 5 language mode, with Foundation and Glibc.
flush_note: Call `fflush(stdout)`, with Foundation imported.

# The official image, for linux/amd64. MULTI_LCB_ROOT_SWIFT or MULTI_LCB_IMAGE_SWIFT names another source.
image: swift:6.0.3@sha256:5d0910aac9800e9da327a49b8aaa169970a9f75fcbfa3f014aa994b4900ee59a
environment:
  SWIFT_BACKTRACE: enable=no # a crash would start a debugger, whose time counts as the program's
setup: [sh, /opt/support/setup.sh]
speed_files: [setup.sh]

source: main.swift
compile:
  command: [sh, /opt/support/compile.sh, /tmp/modules]
  fast: [sh, /opt/support/compile.sh, /opt/prepared/modules]
run:
  command: [./main]
  stack_mb: 512
allowance: {memory_mb: 32}

imports:
  pattern: '(?m)^[ \t]*+(?:@\w++[ \t]++)*+import[ \t]++(?:(?:typealias|struct|class|enum|protocol|let|var|func)[ \t]++)?(\w+)'
  probe: import {name}
