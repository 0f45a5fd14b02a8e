extends: shared/jvm
title: Kotlin
aliases: [kt]
extensions: [.kt]
fence: kotlin
default: true
position: 11
prompt_note: It runs on Kotlin 2.2 and Java 21, with their standard libraries only.
library_note: It runs on Kotlin 2.2 and Java 21.
flush_note: Call `System.out.flush()`, or `flush()` on the writer that you print to.

packages: [kotlin=2.2.0, openjdk=21]

source: Main.kt

defines_function: '\bfun\s+{function}\s*\('
reads_input: '\b(?:readLine|readln|readlnOrNull)\b|\bSystem\s*\.\s*`in`'

imports:
  pattern: '(?m)(?:^|;)[ \t]*import[ \t]+((?:[a-z]\w*\.)*[a-z]\w*)\.'
  own: '(?m)^[ \t]*package[ \t]+([\w.]+)'
  probe: "import {name}.*\nfun main() {}"
