import java.util.Scanner;
import java.util.concurrent.CompletableFuture;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long sum = CompletableFuture.supplyAsync(() -> in.nextLong() + in.nextLong()).join();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(sum)));
    }
}
