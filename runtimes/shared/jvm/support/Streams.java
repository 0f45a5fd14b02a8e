package multilcb;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;

/** One test's standard streams, built as a new JVM builds its own. Closing flushes nothing, as an exit does not. */
final class Streams implements AutoCloseable {
    private static final Constant IN = new Constant(FileDescriptor.class, "in"),
            OUT = new Constant(FileDescriptor.class, "out"), ERR = new Constant(FileDescriptor.class, "err");
    private static final int PRINT_BUFFER_BYTES = 128;

    private final FileInputStream in = new FileInputStream("/io/stdin");
    private final FileOutputStream out = new FileOutputStream("/io/stdout"), err = new FileOutputStream("/io/stderr");

    Streams() throws IOException {
        IN.set(in.getFD());
        OUT.set(out.getFD());
        ERR.set(err.getFD());
        System.setIn(new BufferedInputStream(in));
        System.setOut(new PrintStream(new BufferedOutputStream(out, PRINT_BUFFER_BYTES), true, UTF_8));
        System.setErr(new PrintStream(new BufferedOutputStream(err, PRINT_BUFFER_BYTES), true, UTF_8));
    }

    void closeOutput() throws IOException {
        out.close();
        err.close();
    }

    @Override
    public void close() throws IOException {
        closeOutput();
        in.close();
    }
}
