title: R
aliases: [rscript, rlang]
extensions: [.r, .R]
fence: r
comment: "#"
position: 14
prompt_note: It runs on R 4.5 by Rscript, with gmp, bit64 and data.table, and its input is file("stdin").
flush_note: Call `flush(stdout())`. Open the input once, with `file("stdin", "r")`.

packages: [r-base=4.5, r-gmp, r-bit64, r-data.table, sysroot_linux-64=2.28]
environment:
  OPENBLAS_NUM_THREADS: "1"
  OMP_NUM_THREADS: "1"
  LC_COLLATE: C # strings sort by code point, as contest problems mean, not by ICU's rules
  R_PROFILE: /opt/support/profile.r

source: main.r
compile:
  command: [Rscript, --default-packages=NULL, -e, 'invisible(parse("main.r"))']
run:
  command: [Rscript, --max-ppsize=500000, main.r]
  stack_mb: 1024
allowance: {seconds: 1, memory_mb: 128}
out_of_memory: cannot allocate (vector|memory)|memory exhausted

package_prefix: r-
# conda-forge's names are in lower case, and `library()` needs the right one.
package_names: {DBI: r-dbi, MASS: r-mass, Matrix: r-matrix, R6: r-r6, RSQLite: r-rsqlite, Rcpp: r-rcpp, Rmpfr: r-rmpfr, XML: r-xml}
imports:
  pattern: '\b(?:library|require|requireNamespace)\s*\(\s*["'']?([A-Za-z][\w.]*)(?![\w.]|[^()]*character\.only)|(?<![\w.:])([A-Za-z][\w.]*):::?[A-Za-z.`]'
  probe: invisible(loadNamespace("{name}"))
