package multilcb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dotty.tools.dotc.Driver;
import dotty.tools.dotc.interfaces.Diagnostic;
import dotty.tools.dotc.interfaces.SimpleReporter;
import dotty.tools.dotc.interfaces.SourcePosition;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public final class ScalaBuild extends Build {
    private static final Path SOURCE = Path.of("/box/Main.scala");
    // 3.4 made errors of some patterns that 3.3 and Scala 2 take.
    private static final String SCALA_3 = "-source:3.3";
    private static final String SCALA_2 = "-source:3.0-migration";
    // Until 2.12, Predef and Console had the methods of StdIn.
    private static final String IMPORT_STDIN = "-Yimports:java.lang,scala,scala.Predef,scala.io.StdIn";
    private static final String READER = "read(?:Line|Boolean|Byte|Short|Char|Int|Long|Float|Double|f[123]?)\\b";
    private static final Pattern ANY_READER = Pattern.compile("\\b" + READER);
    private static final Pattern OLD_OWNER =
            Pattern.compile("\\b(?:scala\\.)?(?:Console|Predef)(?=[\\s.{]+" + READER + ")");
    private static final Pattern APP = Pattern.compile("(?m)^object\\s+(\\w+)\\s+extends\\s+App\\b");

    public static void main(String[] arguments) {
        new ScalaBuild().start(arguments);
    }

    @Override
    protected boolean compile(PrintStream messages) throws IOException {
        String source = Files.readString(SOURCE, UTF_8);
        // Scala 3 runs an App object's body in a static initialiser, where loops are several times slower
        // and joining a thread never ends. As a class it does neither, unless other code names the object.
        Matcher app = APP.matcher(source);
        if (app.find()) {
            String entry = "\nobject MultiLcbApp { def main(args: Array[String]): Unit = new " + app.group(1) + " }\n";
            if (errorsInBothDialects(app.replaceFirst("final class $1 extends App") + entry).isEmpty()) return true;
        }
        String errors = errorsInBothDialects(source);
        if (errors.contains("Illegal start of toplevel definition")) {
            String script = "object Script { def main(args: Array[String]): Unit = {\n" + source + "\n}}\n";
            if (errorsInBothDialects(script).isEmpty()) return true;
        }
        messages.print(errors);
        return errors.isEmpty();
    }

    /** Migration mode lacks Scala 3's keywords and indentation, so it is a second try and not the default. */
    private static String errorsInBothDialects(String source) throws IOException {
        Files.writeString(SOURCE, source);
        String errors = errors(SCALA_3);
        if (errors.isEmpty()) return "";
        String asScala2 = errors(SCALA_2);
        if (ANY_READER.matcher(asScala2).find()) {
            Files.writeString(SOURCE, OLD_OWNER.matcher(source).replaceAll("_root_.scala.io.StdIn"));
            asScala2 = errors(SCALA_2, IMPORT_STDIN);
        }
        return asScala2.isEmpty() ? "" : errors;
    }

    private static String errors(String... dialect) {
        List<String> options = new ArrayList<>(List.of(dialect));
        options.addAll(List.of(
                "-classpath", LIBRARIES, "-d", "/box", "-nowarn", "-color:never", "-encoding", "UTF-8",
                "-language:postfixOps", SOURCE.toString()));
        StringBuilder errors = new StringBuilder();
        SimpleReporter reporter = diagnostic -> {
            if (diagnostic.level() == Diagnostic.ERROR) errors.append(describe(diagnostic));
        };
        new Driver().process(options.toArray(String[]::new), reporter, null);
        return errors.toString();
    }

    private static String describe(Diagnostic error) {
        SourcePosition place = error.position().orElse(null);
        String message = "error: " + error.message() + "\n";
        if (place == null) return message;
        return "Main.scala:" + (place.line() + 1) + ": " + message + place.lineContent().stripTrailing() + "\n";
    }
}
