set -eu
. /opt/support/flags.sh
# Each stands in for that header alone, and only where a program starts by including it.
# Everywhere else, GCC reads the plain file beside it, which leads to the real header.
for standard in "$papers_standard" "$newer_standard"; do
    folder=/opt/prepared/$standard
    mkdir -p "$folder/bits"
    for header in bits/stdc++.h iostream; do
        echo "#include_next <$header>" > "$folder/$header"
        "${compiler[@]}" "-std=$standard" -w -x c++-header "$folder/$header" -o "$folder/$header.gch"
    done
done
