title: PHP
aliases: [php8]
extensions: [.php]
fence: php
comment: //
default: true
position: 10
prompt_note: It runs on PHP 8.5, with bcmath, gmp and mbstring, and starts with the <?php tag.
flush_note: '`echo` writes at once, and `fflush(STDOUT)` flushes what `fwrite` wrote.'

packages:
  - php=8.5
  - libcurl # the php package links to it without depending on it
  - gcc_impl_linux-64=14.3 # builds support/*.c, and is then removed
  - sysroot_linux-64=2.28
environment:
  PHPRC: /opt/support/php.ini
setup: [sh, /opt/support/setup.sh]

source: main.php
opening:
  text: "<?php " # on the first line, so that errors keep their line numbers
  # A tag at the start of a line, or before any string, comment or statement.
  pattern: '(?im)^[ \t]*+<\?(?:php\b|[=\s])|\A[^''"/;]*?<\?'
compile:
  command: [php, -d, opcache.enable_cli=0, -l, main.php]
  resident: [env, LD_PRELOAD=/opt/prepared/serve.so, php, -d, opcache.enable_cli=0, -l, main.php]
run:
  command: [env, LD_PRELOAD=/opt/prepared/pipes.so, php, main.php]
  resident: [env, LD_PRELOAD=/opt/prepared/serve.so, php, main.php]
  resident_same_speed: true
  stack_mb: 1024 # a million calls through array_map
allowance: {seconds: 0.5, memory_mb: 32}
out_of_memory: Allowed memory size of|Out of memory

defines_function: '\bfunction\s+&?{function}\s*\('
reads_input: '\bSTDIN\b|php://stdin|/dev/stdin|\breadline\s*\('

imports:
  pattern: '(?m)(?:^|<\?php[ \t]+)use[ \t]+(?:function[ \t]+)?\\?(\w+(?:\\\w+)*)|\b(?:require|include)(?:_once)?\b[^;''"\n]{0,200}[''"]/?([^''"\n]+\.php)[''"]'
  own: '\b(?:trait|class|interface)\s+(\w+)'
  probe: |
    <?php $name = '{name}';
    exit(class_exists($name) || interface_exists($name) || function_exists($name) || stream_resolve_include_path($name) ? 0 : 1);
