import java.io.*;
import java.nio.file.*;

public class Main {
    public static void main(String[] arguments) throws IOException {
        char first = (char) new FileInputStream(FileDescriptor.in).read();
        String[] words = (first + Files.readString(Path.of("/dev/stdin"))).trim().split(" ");
        for (char digit : Long.toString(Long.parseLong(words[0]) + Long.parseLong(words[1])).toCharArray()) {
            try (FileOutputStream output = new FileOutputStream("/dev/stdout")) {
                output.write(digit);
            }
        }
    }
}
