extends: shared/jvm
title: Kotlin
aliases: [kt]
extensions: [.kt]
fence: kotlin
default: true
position: 11
prompt_note: It runs on Kotlin 2.2 and Java 21, with their standard libraries only.

packages: [kotlin=2.2.0, openjdk=21]

source: Main.kt

defines_function: '\bfun\s+{function}\s*\('
reads_input: '\b(?:readLine|readln|readlnOrNull)\b|\bSystem\s*\.\s*`in`'
