extends: shared/jvm
title: Scala
aliases: [scala3, sc]
extensions: [.scala]
fence: scala
default: true
position: 12
prompt_note: It runs on Scala 3.4 and Java 21, with their standard libraries only.
library_note: It runs on Scala 3.4 and Java 21.
flush_note: Call `Console.out.flush()`, or `flush()` on the writer that you print to.

packages: [scala3=3.4.2, openjdk=21] # later builds lack the compiler's jars

source: Main.scala

defines_function: '\bdef\s+{function}\s*\('
reads_input: '\bStdIn\b|\bstdin\b|\b(?:System|Console)\s*\.\s*in\b'

imports:
  pattern: '(?m)(?:^|;)[ \t]*import[ \t]+((?:[a-z]\w*\.)*[a-z]\w*)\.'
  # What a program has defined or imported may start another import.
  own: '\b(?:package|object|val|var)[ \t]+([\w.]+)|\bimport[ \t]+[\w.]+\.(\w+)'
  probe: "import {name}.*\nobject Main { def main(a: Array[String]): Unit = () }"
