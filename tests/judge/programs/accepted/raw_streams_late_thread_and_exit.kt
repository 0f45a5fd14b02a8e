import java.io.*
import kotlin.system.exitProcess

val input = FileInputStream(FileDescriptor.`in`).bufferedReader()
val output = PrintWriter(FileOutputStream(FileDescriptor.out))

fun main() = Thread(null, {
    Thread.sleep(50) // main has ended by now
    output.println(input.readText().trim().split(" ").sumOf { it.toLong() })
    output.flush()
    runCatching { exitProcess(0) }
    println("after the exit")
}, "solve", 1L shl 28).start()
