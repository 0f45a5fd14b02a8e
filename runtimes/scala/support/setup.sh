jars() { (cd /opt/toolchain/libexec/scala3/lib; for name; do printf '%s:' "$PWD/$name"-[0-9]*.jar; done) | sed 's/:$//'; }
libraries=$(jars scala-library scala3-library_3)
compiler=$(jars scala3-compiler_3 scala3-interfaces tasty-core_3 scala-asm compiler-interface util-interface)
builder=ScalaBuild resident=ScalaResident
. /opt/support/prepare.sh

mkdir /tmp/driver
java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp "$libraries:$compiler" dotty.tools.dotc.Main \
    -classpath "$libraries" -d /tmp/driver /opt/support/Argument.scala
jar -J-XX:+UseSerialGC --update --no-compress --file judge.jar -C /tmp/driver .
archive_classes Main.scala
