compiler= libraries= builder=JavaBuild resident=Resident
. /opt/support/prepare.sh
archive_classes Main.java
