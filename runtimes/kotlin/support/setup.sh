lib=/opt/toolchain/libexec/kotlin/lib
compiler=$lib/kotlin-compiler.jar libraries=$lib/kotlin-stdlib.jar builder=KotlinBuild resident=Resident
. /opt/support/prepare.sh
archive_classes Main.kt
