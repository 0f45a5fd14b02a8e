package multilcb;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The wire format. Once one exists, what a solution prints is dropped: only its result is the answer. */
public final class Wire {
    private final BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8), 1 << 16);
    private final PrintStream output = System.out;

    public Wire() {
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    }

    /** The next argument: a String, or lists of them. */
    public Object read(int countedLevels, boolean inline) throws IOException {
        String line = input.readLine();
        if (countedLevels > 0) {
            List<Object> rows = new ArrayList<>();
            for (int left = Integer.parseInt(line); left > 0; left--) rows.add(read(countedLevels - 1, inline));
            return rows;
        }
        if (!inline) return line;
        return line.isEmpty() ? List.of() : Arrays.asList(line.split(" "));
    }

    public void write(Object result, String scalar, int countedLevels, boolean inline) {
        StringBuilder text = new StringBuilder();
        append(text, result, scalar, countedLevels, inline);
        output.writeBytes(text.toString().getBytes(UTF_8));
        output.flush();
    }

    private static void append(StringBuilder text, Object value, String scalar, int levels, boolean inline) {
        if (levels > 0) {
            List<Object> rows = items(value);
            text.append(rows.size()).append('\n');
            for (Object row : rows) append(text, row, scalar, levels - 1, inline);
            return;
        }
        String separator = "";
        for (Object item : inline ? items(value) : List.of(value)) {
            text.append(separator).append(spell(item, scalar));
            separator = " ";
        }
        text.append('\n');
    }

    private static String spell(Object value, String scalar) {
        if (value instanceof Double || value instanceof Float) {
            BigDecimal number = new BigDecimal(value.toString());
            return (scalar.equals("int") ? number.stripTrailingZeros() : number).toPlainString();
        }
        return value instanceof char[] letters ? new String(letters) : value.toString();
    }

    private static List<Object> items(Object sequence) {
        List<Object> items = new ArrayList<>();
        if (sequence instanceof Iterable<?> iterable) {
            for (Object item : iterable) items.add(item);
        } else {
            for (int i = 0; i < Array.getLength(sequence); i++) items.add(Array.get(sequence, i));
        }
        return items;
    }
}
