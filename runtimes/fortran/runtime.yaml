title: Fortran
aliases: [f90, f95, f03, f08, fortran90, fortran95, gfortran]
extensions: [.f90]
fence: fortran
comment: "!"
position: 17
prompt_note: It is compiled as free-form source by gfortran 14.
flush_note: Use the statement `flush(6)`.

packages: [gfortran_impl_linux-64=14.3, gcc_impl_linux-64=14.3, sysroot_linux-64=2.28]

source: main.f90
compile:
  command:
    - x86_64-conda-linux-gnu-gfortran
    - -O2
    - -w
    - -std=legacy # mismatched arguments and deleted features are not errors
    - -ffree-line-length-none
    - -frecursive # any procedure may call itself, as in Fortran 2018
    - -mcmodel=medium # static arrays may pass 2 GB
    - -J/tmp
    - -s
    - main.f90
    - -o
    - main
run:
  command: [./main]
  stack_mb: 1024 # -frecursive puts local arrays on the stack
out_of_memory: Cannot allocate memory|Error (re)?allocating|Allocation would exceed memory limit

imports:
  pattern: '(?im)^[ \t]*use\b[ \t]*+(?:,[ \t]*\w++[ \t]*+)?(?:::)?[ \t]*(\w+)'
  own: '(?im)^[ \t]*module[ \t]+(\w+)'
  probe: "use {name}\nend"
