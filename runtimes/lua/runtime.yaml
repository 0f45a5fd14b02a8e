title: Lua
aliases: [lua5.4, lua54]
extensions: [.lua]
fence: lua
comment: "--"
position: 13
prompt_note: It runs on Lua 5.4, with the standard library only.
library_note: It runs on Lua 5.4.
flush_note: Call `io.stdout:flush()`.

packages: [lua=5.4]

source: main.lua
compile:
  command: [luac, -p, main.lua]
run:
  command: [lua, main.lua]
out_of_memory: not enough memory

package_prefix: lua-
imports:
  pattern: '\brequire[ \t]*+[(,]?[ \t]*["'']([^"''\n]+)["'']'
  probe: require("{name}")
