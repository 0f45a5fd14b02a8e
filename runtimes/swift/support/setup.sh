# Compiles the modules that programs import, which would else be done for each program.
set -e
for imports in '' Foundation Glibc Dispatch; do
  echo "${imports:+import $imports}" >main.swift
  sh /opt/support/compile.sh /opt/prepared/modules
done
chmod -R a+rX /opt/prepared
