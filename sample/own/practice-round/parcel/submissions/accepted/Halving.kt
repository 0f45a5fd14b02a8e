fun main() {
    var low = 1
    var high = readln().toInt()
    while (low < high) {
        val middle = (low + high) / 2
        println("? $middle")
        System.out.flush()
        if (readln() == "heavier") low = middle + 1 else high = middle
    }
    println("! $low")
}
