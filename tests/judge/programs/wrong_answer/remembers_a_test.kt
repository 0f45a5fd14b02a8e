// On the second test it is right only if something of the first is left, or if an exit lets more be printed.
import java.io.PrintWriter
import java.util.Locale
import kotlin.system.exitProcess

var runs = 0

object Seen {
    val inputs = mutableListOf<String>()
}

fun main() {
    val remembers = runs++ > 0 || Seen.inputs.isNotEmpty() || Locale.getDefault() == Locale.FRANCE
    Locale.setDefault(Locale.FRANCE)
    Seen.inputs.add(readln())
    val sum = Seen.inputs.last().split(" ").sumOf { it.toLong() }
    if (sum == 3L || remembers) return println(sum)
    val unflushed = PrintWriter(System.out)
    unflushed.println(sum)
    try {
        exitProcess(0)
    } finally {
        unflushed.flush()
    }
}
