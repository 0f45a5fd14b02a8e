import scala.io.StdIn

object Halving {
  def main(arguments: Array[String]): Unit = {
    var low = 1
    var high = StdIn.readInt()
    while (low < high) {
      val middle = (low + high) / 2
      println(s"? $middle")
      Console.out.flush()
      if (StdIn.readLine() == "heavier") low = middle + 1 else high = middle
    }
    println(s"! $low")
  }
}
