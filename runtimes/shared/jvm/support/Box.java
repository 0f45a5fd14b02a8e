package multilcb;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds and calls the compiled program's methods, whatever their class and package. */
final class Box {
    static final Path FOLDER = Path.of("/box");

    /** The system's in a plain JVM, and the test's in a Resident. */
    static ClassLoader loader() {
        return Thread.currentThread().getContextClassLoader();
    }

    static List<Method> methods(ClassLoader loader, String name) throws ClassNotFoundException {
        List<Method> found = new ArrayList<>();
        for (String className : classNames()) {
            for (Method method : Class.forName(className, false, loader).getDeclaredMethods()) {
                boolean written = !method.isBridge() && !Modifier.isAbstract(method.getModifiers());
                if (written && method.getName().equals(name)) found.add(method);
            }
        }
        return found;
    }

    static List<String> classNames() {
        return classNames(FOLDER.toFile(), "");
    }

    static byte[] bytesOf(String className) throws IOException {
        return read(FOLDER.resolve(className.replace('.', '/') + ".class"));
    }

    /** Files.readAllBytes would first load the channels' classes and their native library. */
    static byte[] read(Path file) throws IOException {
        try (FileInputStream in = new FileInputStream(file.toFile())) {
            return in.readAllBytes();
        }
    }

    static Object call(Method method, Object... arguments) throws Throwable {
        method.setAccessible(true);
        try {
            boolean isStatic = Modifier.isStatic(method.getModifiers());
            return method.invoke(isStatic ? null : instance(method.getDeclaringClass()), arguments);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    private static Object instance(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = type.getDeclaringClass();
        // Where Kotlin and Scala keep an object, and Kotlin a companion.
        for (Class<?> holder : outer == null ? List.of(type) : List.of(type, outer)) {
            for (Field field : holder.getDeclaredFields()) {
                boolean named = List.of("INSTANCE", "MODULE$", type.getSimpleName()).contains(field.getName());
                if (named && field.getType() == type && Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    return field.get(null);
                }
            }
        }
        boolean inner = outer != null && !Modifier.isStatic(type.getModifiers());
        Constructor<?> constructor = inner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return inner ? constructor.newInstance(instance(outer)) : constructor.newInstance();
    }

    private static List<String> classNames(File folder, String prefix) {
        List<String> names = new ArrayList<>();
        File[] files = folder.listFiles();
        Arrays.sort(files);
        for (File file : files) {
            String name = prefix + file.getName();
            if (file.isDirectory()) names.addAll(classNames(file, name + "."));
            else if (name.endsWith(".class")) names.add(name.substring(0, name.lastIndexOf('.')));
        }
        return names;
    }
}
