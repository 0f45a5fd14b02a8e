import java.util.concurrent.CompletableFuture

fun main() {
    val sum = CompletableFuture.supplyAsync { readln().split(" ").sumOf { it.toLong() } }.join()
    Runtime.getRuntime().addShutdownHook(Thread { println(sum) })
}
