# Sourced by the set-up script of each JVM language, which names its $compiler jars, the $libraries that
# programs use and its $builder class. It leaves two argument files, and an archive of classes for each.
set -eu
cd /opt/prepared
libraries=/opt/prepared/judge.jar${libraries:+:$libraries}

javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -XDstringConcat=inline -proc:none -cp "$compiler" -d /tmp/judge /opt/support/[A-Z]*.java
jar -J-XX:+UseSerialGC --create --no-compress --file judge.jar -C /tmp/judge .

# On the boot path, a jar is not indexed again by Java code at every start.
{ cat /opt/support/jvm.options; echo "-Xbootclasspath/a:$libraries -cp /box"; } > run.options
{
    cat /opt/support/jvm.options
    echo "-Xms256m -Xmx1536m -Dlibraries=$libraries -cp $libraries${compiler:+:$compiler} multilcb.$builder"
} > compile.options

# Class-data sharing: the classes that a run loaded, parsed and verified ahead of time.
archive() {
    # Only G1 can write the archive's heap objects; every collector can read them.
    java -Xshare:dump -XX:+UseG1GC -XX:ActiveProcessorCount=2 -Xmx1g -Xlog:disable \
        -XX:SharedClassListFile="/tmp/$1.classes" -XX:SharedArchiveFile="$1.jsa" "$2"
}

# Takes the name that the warm-up program has in /box.
archive_classes() {
    cp /opt/support/warm-up.* "/box/$1"
    java -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList=/tmp/compile.classes @compile.options
    archive compile "--class-path=$libraries${compiler:+:$compiler}"
    printf '3 1 2\n4 5.5 word\n' | java -XX:DumpLoadedClassList=/tmp/run.classes @run.options @/box/entry.options > /dev/null
    # A class that is missing costs a millisecond a test, and one that is never loaded costs nothing.
    for library in ${libraries//:/ }; do jar -J-XX:+UseSerialGC --list --file "$library"; done |
        sed -n '/^META-INF/d; s/\.class$//p' >> /tmp/run.classes
    archive run "-Xbootclasspath/a:$libraries"
}
