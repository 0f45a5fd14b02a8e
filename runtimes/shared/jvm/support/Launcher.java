package multilcb;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Starts a Resident's `main`, and one that `java` would refuse: not public, not static or without a parameter. */
public final class Launcher {
    public static void main(String[] arguments) throws Throwable {
        Class<?> type = Class.forName(arguments[0], true, Box.loader());
        Method main;
        try {
            main = type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException absent) {
            Box.call(type.getDeclaredMethod("main"));
            return;
        }
        Box.call(main, (Object) new String[0]);
    }

    static boolean isMain(Method method) {
        return method.getParameterCount() == 0 || takesStrings(method);
    }

    static boolean isStandard(Method main) {
        boolean open = Modifier.isPublic(main.getModifiers()) && Modifier.isStatic(main.getModifiers());
        return open && takesStrings(main) && main.getReturnType() == void.class;
    }

    private static boolean takesStrings(Method method) {
        return Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
    }
}
