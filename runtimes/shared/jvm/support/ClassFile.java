package multilcb;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What a compiled class declares and uses. The format is chapter 4 of the JVM's specification. */
record ClassFile(String name, String parent, List<Member> declared, List<Member> used) {
    /** A field or a method. One that is only used has no flags. */
    record Member(String owner, String name, String descriptor, int flags) {
        boolean isField() {
            return !descriptor.startsWith("(");
        }
    }

    private static final int TEXT = 1, INTEGER = 3, FLOAT = 4, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8, FIELD = 9,
            METHOD = 10, INTERFACE_METHOD = 11, NAME_AND_TYPE = 12, HANDLE = 15, METHOD_TYPE = 16, DYNAMIC = 17,
            CALL_SITE = 18;

    private record Constant(int tag, String text, int first, int second) {}

    static ClassFile parse(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        in.skipNBytes(8); // the magic number and the version
        Constant[] pool = constants(in);
        in.skipNBytes(2); // the flags
        String name = className(pool, in.readUnsignedShort()), parent = className(pool, in.readUnsignedShort());
        in.skipNBytes(2L * in.readUnsignedShort()); // the interfaces
        List<Member> declared = members(in, pool, name); // the fields
        declared.addAll(members(in, pool, name));

        List<Member> used = new ArrayList<>();
        for (Constant each : pool) {
            if (each == null || each.tag != FIELD && each.tag != METHOD && each.tag != INTERFACE_METHOD) continue;
            Constant typed = pool[each.second];
            used.add(new Member(className(pool, each.first), pool[typed.first].text, pool[typed.second].text, 0));
        }
        return new ClassFile(name, parent, declared, used);
    }

    boolean declares(Member member) {
        return declared.stream()
                .anyMatch(own -> own.name.equals(member.name) && own.descriptor.equals(member.descriptor));
    }

    private static Constant[] constants(DataInputStream in) throws IOException {
        Constant[] pool = new Constant[in.readUnsignedShort()];
        for (int index = 1; index < pool.length; index++) {
            int tag = in.readUnsignedByte();
            switch (tag) {
                case TEXT -> pool[index] = new Constant(tag, in.readUTF(), 0, 0);
                case CLASS, STRING, METHOD_TYPE -> pool[index] = new Constant(tag, null, in.readUnsignedShort(), 0);
                case FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE ->
                        pool[index] = new Constant(tag, null, in.readUnsignedShort(), in.readUnsignedShort());
                case HANDLE -> in.skipNBytes(3);
                case INTEGER, FLOAT, DYNAMIC, CALL_SITE -> in.skipNBytes(4);
                case LONG, DOUBLE -> {
                    in.skipNBytes(8);
                    index++; // it takes two places
                }
                default -> throw new IOException("a constant of the unknown kind " + tag);
            }
        }
        return pool;
    }

    private static String className(Constant[] pool, int index) {
        return pool[pool[index].first].text;
    }

    private static List<Member> members(DataInputStream in, Constant[] pool, String owner) throws IOException {
        List<Member> members = new ArrayList<>();
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            int flags = in.readUnsignedShort();
            members.add(new Member(owner, pool[in.readUnsignedShort()].text, pool[in.readUnsignedShort()].text, flags));
            for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
                in.skipNBytes(2); // its name
                in.skipNBytes(in.readInt());
            }
        }
        return members;
    }
}
