title: C++
aliases: [c++, cxx, cc, g++, c++17, c++20, cpp17, cpp20, cplusplus]
extensions: [.cpp, .cc, .cxx]
fence: cpp
comment: //
default: true
position: 2
prompt_note: It is built by GCC 14 as C++20 with -O2, with Boost's headers and GMP but without the AtCoder Library.
library_note: It is built by GCC 14 as C++20 with -O2, with Boost's headers and GMP.
flush_note: Use `cout << flush` or `endl`, or call `fflush(stdout)`.

packages: [gxx_impl_linux-64=14.3, libboost-headers, gmp, sysroot_linux-64=2.28]
takes_headers: true
setup: [bash, /opt/support/setup.sh]
speed_files: [instantiate.cpp, precompiled.sh, setup.sh]

source: main.cpp
compile:
  command: [bash, /opt/support/build.sh]
  # GCC itself passes over a precompiled header that could change the meaning of the program.
  fast: [bash, /opt/support/build.sh, precompiled]
run:
  command: [./main]
  stack_mb: 1024
out_of_memory: std::bad_alloc

defines_function: '[\w>&*]\s*\b{function}\s*\('
reads_input: '\bcin\s*>>|\b(?:getline|istream_iterator\s*<[^<>]*>\s*+\w*+)\s*\(\s*(?:std::)?cin\b|\bcin\s*\.\s*(?:get|read)|\b(?:scanf|getchar\w*)\s*\(|\bstdin\b'

imports:
  pattern: '(?m)^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]+)[>"]'
  probe: |
    #if !__has_include(<{name}>)
    #error
    #endif
    int main() {}
