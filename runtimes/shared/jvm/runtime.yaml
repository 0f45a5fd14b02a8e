# What the languages on the JVM share. Each adds support/setup.sh, which names its compiler.
comment: //

setup: [sh, /opt/support/setup.sh]
speed_files: [compiler.options, fast.options, resident.options, warm-up.*,
  "*.rules", "*Resident.java", Admission.java, ClassFile.java, Constant.java, Streams.java]

compile:
  command: [java, "@/opt/prepared/compile.options"]
  resident: [java, "@/opt/support/compiler.options", "@/opt/prepared/compile.options", serve]
  stack_mb: 8
run:
  command: [java, "-Xmx{heap_mb}m", "-XX:MaxRAM={heap_mb}m", "@/opt/prepared/run.options", "@/box/entry.options"]
  fast: [java, "@/opt/support/fast.options", "-Xmx{heap_mb}m", "-XX:MaxRAM={heap_mb}m", "@/opt/prepared/run.options", "@/box/entry.options"]
  resident: [java, "@/opt/support/fast.options", "-Xmx{heap_mb}m", "-XX:MaxRAM={heap_mb}m", "@/opt/prepared/resident.options"]
  resident_needs: resident.notes
  resident_per_program: true
  stack_mb: 8 # -Xss sizes the program's stacks
allowance: {seconds: 1, memory_mb: 128, memory_factor: 1.5} # one array must fit the old two thirds of the heap
out_of_memory: 'java\.lang\.OutOfMemoryError'
