set -eu
cd /opt/prepared
dotnet=/opt/toolchain/lib/dotnet
roslyn=$(echo $dotnet/sdk/*/Roslyn/bincore)
ln -s $dotnet/packs/Microsoft.NETCore.App.Ref/*/ref/net8.0 references
ln -s "$roslyn/Microsoft.CodeAnalysis.dll" "$roslyn/Microsoft.CodeAnalysis.CSharp.dll" .

# Takes two source files. The first names the assembly.
build() {
    # Gathering a profile for the JIT costs these two more than it saves.
    sed '/"configProperties"/a "System.Runtime.TieredPGO": false,' /opt/support/runtimeconfig.json \
        > "$1.runtimeconfig.json"
    dotnet "$roslyn/csc.dll" -nologo -noconfig -optimize "-out:$1.dll" $(printf -- '-r:%s ' references/*.dll *.dll) \
        "/opt/support/$1.cs" "/opt/support/$2.cs"
}
build Resident Test
build Build Admission
