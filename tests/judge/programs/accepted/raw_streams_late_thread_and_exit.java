import java.io.*;

public class Main extends Thread {
    Main() {
        super(null, null, "solve", 1 << 28);
    }

    public static void main(String[] args) {
        new Main().start();
    }

    @Override
    public void run() {
        try (DataInputStream in = new DataInputStream(new FileInputStream(FileDescriptor.in))) {
            sleep(50); // main has ended by now
            StreamTokenizer numbers = new StreamTokenizer(new BufferedReader(new InputStreamReader(in)));
            long sum = 0;
            while (numbers.nextToken() != StreamTokenizer.TT_EOF) sum += (long) numbers.nval;
            PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out));
            out.printf("%d%n", sum);
            out.flush();
            System.exit(0);
        } catch (Throwable caught) {
            System.out.println("after the exit");
        }
    }
}
