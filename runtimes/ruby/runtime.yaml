title: Ruby
aliases: [rb]
extensions: [.rb]
fence: ruby
comment: "#"
default: true
position: 9
prompt_note: It runs on Ruby 3.4, with only the standard library and bundled gems such as prime and bigdecimal.
library_note: It runs on Ruby 3.4, with bundled gems such as prime and bigdecimal.
flush_note: Call `STDOUT.flush`, or set `STDOUT.sync = true` first.

packages: [ruby=3.4]
environment:
  RUBY_YJIT_ENABLE: "1"
  RUBYOPT: -W0 --backtrace-limit=20 # neither warnings nor a deep backtrace may pass the output limit
  # A million calls through blocks, in the main thread or another.
  RUBY_THREAD_VM_STACK_SIZE: "1073741824"
  RUBY_THREAD_MACHINE_STACK_SIZE: "1073741824"
  # Each collection scans the whole stack, so deep recursion needs them to be rare.
  RUBY_GC_HEAP_0_INIT_SLOTS: "1000000"
  RUBY_GC_HEAP_1_INIT_SLOTS: "200000"
  RUBY_GC_HEAP_2_INIT_SLOTS: "100000"

source: main.rb
compile:
  command: [ruby, -c, main.rb]
  fast: [ruby, --disable-gems, -c, main.rb]
  stack_mb: 2048
run:
  command: [ruby, main.rb]
  resident: [ruby, /opt/support/serve.rb]
  # A fork does not read the options of a #! line or open DATA. It has more frames, objects and loaded files.
  cold_if: >-
    (?mx) \A\ufeff?\#!(?![\w/ ]*ruby$) | ^__END__ | \$[":](?!\w) | \$LOAD | [^\s;(][ \t(]++require\b[ (]*["']set
    | \b(?:caller\w*|backtrace\w*|full_message|argv0|TOPLEVEL_BINDING|TracePoint|set_trace_func|SystemStackError
    | ObjectSpace|GC(?!\.disable)|Gem|RubyVM|autoload|[Ff]iddle|SortedSet)\b
  resident_same_speed: true
  stack_mb: 2048
allowance: {seconds: 0.5, memory_mb: 96} # its first heap is large
out_of_memory: NoMemoryError|failed to allocate memory

defines_function: '\bdef\s+(?:self\.)?{function}\b'
# Not in a comment, where "gets" is an English word.
reads_input: '(?m)^(?:[^#\n]|#\{)*?(?:(?<![\w.])(?:gets|readlines?)\b|\bSTDIN\b|\$stdin\b|\bARGF\b|\$<)'

imports:
  pattern: '\brequire[ \t]*+\(?[ \t]*["'']([^"''\n]+)["'']'
  probe: require "{name}"
