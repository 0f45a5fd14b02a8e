import scala.concurrent.{Await, Future}
import scala.concurrent.ExecutionContext.Implicits.global
import scala.concurrent.duration.Duration

@main def add(): Unit =
  val sum = Await.result(Future(scala.io.StdIn.readLine().split(" ").map(_.toLong).sum), Duration.Inf)
  sys.addShutdownHook(println(sum))
