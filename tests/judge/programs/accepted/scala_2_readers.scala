import scala.Console.{readInt => unused}

object Main {
  def main(args: Array[String]) {
    val first = readLine()
    val rest = Option(Console.readLine).getOrElse("")
    Console.println((first + rest).split(" ").map(_.toLong).sum)
  }
}
