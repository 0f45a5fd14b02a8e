extends: shared/jvm
title: Java
extensions: [.java]
fence: java
default: true
position: 4
prompt_note: It runs on Java 21, with the standard library only.
library_note: It runs on Java 21.
flush_note: Call `System.out.flush()`, or `flush()` on the writer that you print to.

packages: [openjdk=21]

source: Main.java

defines_function: '[\w>\]](?<!\breturn)(?<!\bnew)\s+{function}\s*\([^()]*\)\s*(?:throws\b[^{;()]*)?\{'
reads_input: '\bSystem\s*\.\s*in\b|\bFileDescriptor\.in\b'

imports:
  pattern: '(?m)(?:^|;)[ \t]*import[ \t]+(?:static[ \t]+)?((?:[a-z]\w*\.)*[a-z]\w*)\.'
  own: '(?m)^[ \t]*package[ \t]+([\w.]+)'
  probe: "import {name}.*; class Main { public static void main(String[] a) {} }"
