package multilcb;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.Permission;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * Runs the tests of one program in this JVM, one for each line of input. Each gets new classes, streams and
 * threads. Admission has seen to it that the program uses nothing else that lasts.
 */
public class Resident {
    static final Path NOTES = Path.of("/box/resident.notes");
    static final String EXITS = "exits", KEEPS_CLASSES = "keeps-classes";
    private static final long UNWINDING_MILLISECONDS = 1000, GARBAGE_BYTES = 64 << 20;

    /** Of resident.options. The JDK has read them by the first test, and a plain run does not have them. */
    private static final String[] OWN_PROPERTIES = {
        "java.security.manager", "jdk.reflect.useDirectMethodHandle", "jdk.reflect.useNativeAccessorOnly",
    };

    private final Map<String, byte[]> classes = new HashMap<>();
    private final Locale locale = Locale.getDefault();
    private volatile Test test;

    public static void main(String[] arguments) {
        new Resident().serve();
    }

    /** Puts back what a language's own library keeps. */
    protected void resetLibrary() {}

    /** The judge does without a resident process that ends. */
    protected final void serve() {
        try {
            answerRequests();
        } catch (Throwable unfit) {
            unfit.printStackTrace();
        }
        test = null;
        Runtime.getRuntime().halt(0);
    }

    @SuppressWarnings("removal")
    private void answerRequests() throws Exception {
        FileInputStream requests = new FileInputStream(FileDescriptor.in);
        FileOutputStream replies = new FileOutputStream(FileDescriptor.out);
        String notes = new String(Box.read(NOTES), UTF_8);
        String entry = new String(Box.read(Box.FOLDER.resolve("entry.options")), UTF_8).strip();
        String mainClass = entry.substring(entry.indexOf(' ') + 1);
        System.setProperty("sun.java.command", entry);
        for (String name : Box.classNames()) classes.put(name, Box.bytesOf(name));
        if (notes.contains(EXITS)) System.setSecurityManager(new ExitTrap());

        ClassLoader loader = null;
        for (int status = 0; ; ) {
            replies.write((status + "\n").getBytes(UTF_8));
            if (requests.read(new byte[64]) < 0) return;
            if (loader == null || !notes.contains(KEEPS_CLASSES)) loader = new ProgramLoader();
            status = runTest(loader, mainClass);
        }
    }

    private int runTest(ClassLoader loader, String mainClass) throws Exception {
        try (Streams streams = new Streams()) {
            for (String name : OWN_PROPERTIES) System.clearProperty(name);
            Locale.setDefault(locale);
            resetLibrary();
            test = new Test(mainClass, streams);
            Thread main = new Thread(test, "main");
            main.setContextClassLoader(loader);
            main.start();
            awaitThreads();
        }
        // Only a full collection frees the static fields of classes that are done with.
        Runtime heap = Runtime.getRuntime();
        if (heap.totalMemory() - heap.freeMemory() > GARBAGE_BYTES) System.gc();
        return test.status;
    }

    /** After an exit, the program's threads get a moment to end. */
    private void awaitThreads() throws InterruptedException {
        Thread[] threads = new Thread[2];
        // One look can miss a thread that another starts just before it ends.
        while (Thread.enumerate(threads) > 1 || Thread.enumerate(threads) > 1) {
            Thread other = threads[threads[0] == Thread.currentThread() ? 1 : 0];
            boolean exited = test.exited;
            if (other.isDaemon()) throw new IllegalStateException("a daemon thread stays");
            other.join(UNWINDING_MILLISECONDS);
            if (exited && other.isAlive()) throw new IllegalStateException("a thread outlives the exit");
        }
    }

    private static final class Test implements Runnable {
        private final String mainClass;
        private final Streams streams;
        volatile int status;
        volatile boolean exited;

        Test(String mainClass, Streams streams) {
            this.mainClass = mainClass;
            this.streams = streams;
        }

        @Override
        public void run() {
            try {
                Launcher.main(new String[] {mainClass});
            } catch (Throwable uncaught) {
                if (!exited) status = 1;
            }
        }

        /** Whatever the program still does on its way out, such as a `finally`, it can print no more. */
        synchronized void exit(int code) {
            if (exited) return;
            exited = true;
            status |= code & 0xff;
            try {
                streams.closeOutput();
            } catch (IOException unclosed) {
                status = 1;
            }
        }
    }

    @SuppressWarnings("removal")
    private final class ExitTrap extends SecurityManager {
        @Override
        public void checkPermission(Permission permission) {}

        @Override
        public void checkPackageAccess(String name) {}

        @Override
        public void checkExit(int code) {
            if (test == null) return;
            test.exit(code);
            throw new ThreadDeath();
        }
    }

    private final class ProgramLoader extends ClassLoader {
        ProgramLoader() {
            super(null); // the libraries are on the boot path
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = classes.get(name);
            if (bytes == null) return Class.forName(name, false, null);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }
}
