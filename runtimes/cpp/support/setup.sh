set -eu
. /opt/support/flags.sh
"${compiler[@]}" -O0 -shared -fPIC -fno-rtti -isystem "$("${compiler[0]}" -print-file-name=plugin)/include" \
    /opt/support/instantiate.cpp -o /tmp/instantiate.so

# Each stands in for its headers alone, and only where a program starts by including them.
# Everywhere else, GCC reads the plain file beside it, which leads to the real ones.
precompile() {
    local standard=$1 folder=/opt/prepared/$1 name includes
    mkdir -p "$folder/bits"
    for name in ${precompiled_headers[$standard]}; do
        includes=$(printf '#include_next <%s>\n' ${name//,/ })
        printf '%s\nextern int __end_of_precompiled_header;\n' "$includes" > "$folder/$name"
        "${compiler[@]}" "-std=$standard" -w -fplugin=/tmp/instantiate.so -x c++-header "$folder/$name" -o "$folder/$name.gch"
        echo "$includes" > "$folder/$name"
    done
}

precompile "$newer_standard" &
precompile "$papers_standard"
wait $!
