package multilcb;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** A library's final static field, which reflection cannot set. Code that is already compiled keeps the old value. */
@SuppressWarnings("deprecation")
final class Constant {
    private final Unsafe unsafe;
    private final Object base;
    private final long offset;

    Constant(Class<?> owner, String name) {
        try {
            Field only = Unsafe.class.getDeclaredField("theUnsafe");
            only.setAccessible(true);
            unsafe = (Unsafe) only.get(null);
            Field field = Class.forName(owner.getName(), true, owner.getClassLoader()).getDeclaredField(name);
            base = unsafe.staticFieldBase(field);
            offset = unsafe.staticFieldOffset(field);
        } catch (ReflectiveOperationException changed) {
            throw new IllegalStateException(changed);
        }
    }

    void set(Object value) {
        unsafe.putObjectVolatile(base, offset, value);
    }
}
