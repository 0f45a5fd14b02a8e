title: C
aliases: [c99, c11, c17, c23, gcc]
extensions: [.c]
fence: c
comment: //
position: 19
prompt_note: It is built by GCC 14 as C17 with GNU extensions and -O2, and linked with the math library.
flush_note: Call `fflush(stdout)`.

packages: [gcc_impl_linux-64=14.3, sysroot_linux-64=2.28]
takes_headers: true

source: main.c
compile:
  command: [bash, /opt/support/build.sh]
run:
  command: [./main]
  stack_mb: 1024

reads_input: '\b(?:scanf|getchar\w*|gets)\s*\(|\bstdin\b'

imports:
  pattern: '(?m)^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]+)[>"]'
  probe: |
    #if !__has_include(<{name}>)
    #error
    #endif
    int main(void) {}
