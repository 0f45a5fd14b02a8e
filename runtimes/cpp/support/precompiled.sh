# Prints the standard headers that $source includes before anything else. Their order makes no difference.
leading_headers() {
    local header='[a-z_]+|(assert|ctype|limits|math|stdint|stdio|stdlib|string)\.h|bits/stdc\+\+\.h'
    local pattern="^[[:space:]]*(#[[:space:]]*include[[:space:]]*<($header)>)?[[:space:]]*(//[^\\]*)?$" line
    # A backslash could join two lines and so end the comment early.
    local block_comment='^[[:space:]]*/\*([^*\]|\*+[^*/\])*\*+/' skipped=0
    if [[ $source =~ $block_comment ]]; then
        skipped=${#BASH_REMATCH[0]}
    fi
    while read -r line && [[ $line =~ $pattern ]]; do
        echo -n " ${BASH_REMATCH[2]} "
    done <<< "${source:skipped}"
}

# Prints the flags that give a standard the largest precompiled header that holds only those.
precompiled_flags() {
    local standard=$1 included=$(leading_headers) name header
    echo -isystem "/opt/prepared/$standard"
    for name in ${precompiled_headers[$standard]}; do
        for header in ${name//,/ }; do
            [[ $included == *" $header "* ]] || continue 2
        done
        echo -include "$name"
        return
    done
}
