import java.io.*

object Main {
  val input = scala.io.Source.fromInputStream(new FileInputStream(FileDescriptor.in))

  def solve(): Unit = {
    Thread.sleep(50) // main has ended by now
    println(input.getLines().next().split(" ").map(BigInt(_)).sum)
    try sys.exit(0)
    finally println("after the exit")
  }

  def main(args: Array[String]): Unit = new Thread(null, () => solve(), "solve", 1 << 28).start()
}
