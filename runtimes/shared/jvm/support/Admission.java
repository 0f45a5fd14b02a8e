package multilcb;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import multilcb.ClassFile.Member;

/** Decides whether a compiled program may run in a Resident, by the rules in /opt/support/*.rules. */
final class Admission {
    /** A class there would hide a library's in a Resident, and be hidden by it in a plain JVM. */
    private static final Pattern LIBRARY_PACKAGE = Pattern.compile("(?:java|javax|jdk|sun|kotlin|scala|multilcb)/");

    private final Pattern allowed, refused;

    Admission() throws IOException {
        List<String> rules = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of("/opt/support"), "*.rules")) {
            for (Path file : files) rules.addAll(Files.readAllLines(file));
        }
        allowed = anyOf(rules, "+ ");
        refused = anyOf(rules, "- ");
    }

    /** Leaves the Resident's notes in /box, or returns what stands against that. */
    String examine() throws IOException {
        Map<String, ClassFile> classes = new HashMap<>();
        for (String name : Box.classNames()) {
            ClassFile file = ClassFile.parse(Box.bytesOf(name));
            classes.put(file.name(), file);
        }
        boolean exits = false, keepsClasses = true;
        for (ClassFile file : classes.values()) {
            if (LIBRARY_PACKAGE.matcher(file.name()).lookingAt()) return file.name();
            for (Member member : file.declared()) {
                if (member.name().equals("finalize")) return "finalize"; // it could run during a later test
                keepsClasses &= !holdsState(member);
            }
            for (Member member : file.used()) {
                String owner = libraryOwner(member, classes);
                if (owner == null) continue;
                String use = owner + "." + member.name() + ":" + member.descriptor();
                if (!allowed.matcher(use).lookingAt() || refused.matcher(use).lookingAt()) return use;
                exits |= member.name().equals("exit") || member.name().equals("halt");
                // Compiled code would keep an earlier test's descriptor, or fit a stack that it first overflows.
                keepsClasses &= !owner.equals("java/io/FileDescriptor") && !use.contains("java/lang/Thread");
            }
        }
        String notes = (exits ? Resident.EXITS : "") + " " + (keepsClasses ? Resident.KEEPS_CLASSES : "");
        Files.writeString(Resident.NOTES, notes);
        return null;
    }

    private static Pattern anyOf(List<String> rules, String sign) {
        List<String> patterns = new ArrayList<>();
        for (String rule : rules) if (rule.startsWith(sign)) patterns.add(rule.substring(sign.length()));
        return Pattern.compile(String.join("|", patterns));
    }

    /** Without a static initialiser, a final static field is a constant. */
    private static boolean holdsState(Member member) {
        if (!member.isField()) return member.name().equals("<clinit>");
        return Modifier.isStatic(member.flags()) && !Modifier.isFinal(member.flags());
    }

    /** The library's class that the member comes from, or null if it is the program's own. */
    private static String libraryOwner(Member member, Map<String, ClassFile> classes) {
        String owner = member.owner();
        for (ClassFile own; (own = classes.get(owner)) != null; owner = own.parent()) {
            if (own.declares(member)) return null;
        }
        return owner;
    }
}
