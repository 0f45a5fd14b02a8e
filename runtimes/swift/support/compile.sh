# Builds ./main from main.swift. $1 is the folder of compiled modules.
modules=$1
build() { swiftc -O -swift-version 5 -suppress-warnings -D ONLINE_JUDGE -module-cache-path "$modules" "$@" main.swift -o main; }

# A file with @main must be parsed as a library, and one with top-level code must not. The word may be in a comment.
if grep -q '@main' main.swift; then
  build -parse-as-library || build
else
  build
fi
