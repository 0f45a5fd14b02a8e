package multilcb;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Compiles the program in /box: once, or with the argument `serve`, for each line of input. */
public abstract class Build {
    /** What programs are compiled against and run with. */
    protected static final String LIBRARIES = System.getProperty("libraries");
    private static final List<String> USUAL_NAMES = List.of("Solution", "MainKt", "Main", "MultiLcbDriver");
    private static final int MOST_PROGRAMS = 5000;

    /** Writes class files to /box, and returns whether that worked. */
    protected abstract boolean compile(PrintStream messages) throws Exception;

    protected final void start(String[] arguments) {
        try {
            System.exit(arguments.length == 0 ? build(System.err) : serve());
        } catch (Throwable crash) { // no state is trusted after it, and no compiler thread may keep us alive
            crash.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    private int serve() throws Exception {
        PrintStream replies = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Admission admission = new Admission();
        reply(replies, 0);
        for (int served = 0; served < MOST_PROGRAMS && !bloated() && requests.readLine() != null; served++) {
            int status;
            try (PrintStream messages = new PrintStream("/io/stderr", UTF_8)) {
                status = build(messages);
                String obstacle = status == 0 ? admission.examine() : null;
                if (obstacle != null) messages.println("not for a resident process: " + obstacle);
            }
            reply(replies, status);
        }
        return 0;
    }

    private static void reply(PrintStream replies, int status) {
        replies.writeBytes((status + "\n").getBytes(UTF_8));
        replies.flush();
    }

    /** A compiler whose caches fill half of the heap retires, and the judge starts another. */
    private static boolean bloated() {
        Runtime heap = Runtime.getRuntime();
        if (heap.totalMemory() - heap.freeMemory() < heap.maxMemory() / 2) return false;
        System.gc();
        return heap.totalMemory() - heap.freeMemory() > heap.maxMemory() / 2;
    }

    private int build(PrintStream messages) throws Exception {
        if (!compile(messages)) return 1;
        String entry = entry();
        if (entry == null) {
            messages.println("error: the program has no main method");
            return 1;
        }
        Files.writeString(Box.FOLDER.resolve("entry.options"), entry + "\n");
        return 0;
    }

    /** The last arguments of `java`. The classes are never initialised here, and go with their loader. */
    private static String entry() throws Exception {
        URL[] box = {Box.FOLDER.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(box, Build.class.getClassLoader())) {
            Comparator<Method> preference = Comparator.comparing(Launcher::isStandard)
                    .thenComparing(main -> USUAL_NAMES.indexOf(main.getDeclaringClass().getSimpleName()));
            Stream<Method> mains = Box.methods(loader, "main").stream().filter(Launcher::isMain);
            return mains.max(preference).map(Build::launching).orElse(null);
        }
    }

    private static String launching(Method main) {
        String name = main.getDeclaringClass().getName();
        return Launcher.isStandard(main) ? name : Launcher.class.getName() + " " + name;
    }
}
