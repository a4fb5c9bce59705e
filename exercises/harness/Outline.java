// Loads a student's classes, and lists what they define. docs/harnesses.md describes the records.
package nimcheck;

import java.io.*;
import java.lang.reflect.*;
import java.nio.file.Files;
import java.util.*;

class Outline extends ClassLoader {
    private static final Comparator<Executable> BY_SIGNATURE = new Comparator<Executable>() {
        @Override
        public int compare(Executable one, Executable other) {
            int byCount = one.getParameterCount() - other.getParameterCount();
            return byCount != 0 ? byCount : one.toString().compareTo(other.toString());
        }
    };
    private static Map<Class<?>, List<Executable>> knownMethods;
    private static Map<Class<?>, List<Field>> knownFields;

    /** By full name. */
    private final Map<String, byte[]> code;
    private List<Class<?>> types;

    Outline(File build) throws IOException {
        this(new TreeMap<>());
        read(build, "");
    }

    private Outline(Map<String, byte[]> code) {
        super(Outline.class.getClassLoader());
        this.code = code;
        knownMethods = new HashMap<>();
        knownFields = new HashMap<>();
    }

    Outline again() {
        return new Outline(code);
    }

    private void read(File folder, String prefix) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory() && !name.equals("nimcheck")) read(file, name + ".");
            if (name.endsWith(".class")) code.put(name.substring(0, name.length() - 6), Files.readAllBytes(file.toPath()));
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
        byte[] bytes = code.get(name);
        if (bytes == null) return super.loadClass(name, resolves);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    List<Class<?>> types() throws ClassNotFoundException {
        if (types == null) {
            types = new ArrayList<>();
            for (String name : code.keySet()) types.add(loadClass(name));
        }
        return types;
    }

    /** By its simple name, or null. */
    Class<?> type(String name) throws ClassNotFoundException {
        for (String full : code.keySet()) {
            if (full.equals(name) || full.endsWith("." + name) || full.endsWith("$" + name)) return loadClass(full);
        }
        return null;
    }

    Class<?> ownerOfStatic(String name) throws ClassNotFoundException {
        for (Class<?> type : types()) {
            for (Field field : fields(type)) {
                if (isStatic(field) && field.getName().equals(name)) return type;
            }
        }
        return null;
    }

    static boolean isTheirs(Class<?> type) {
        return type != null && type.getClassLoader() instanceof Outline && !type.isArray();
    }

    static boolean isStatic(Member member) {
        return Modifier.isStatic(member.getModifiers());
    }

    static boolean isConcrete(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers());
    }

    /** Whether its constructors are first given an object of the class around it. */
    static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    static List<Executable> constructors(Class<?> type) {
        List<Executable> found = new ArrayList<>();
        for (Constructor<?> each : type.getDeclaredConstructors()) {
            if (!each.isSynthetic() && isConcrete(type) && !type.isEnum() && each.trySetAccessible()) found.add(each);
        }
        found.sort(BY_SIGNATURE);
        return found;
    }

    /** Those that can be called: its own, and then those that it inherits. */
    static List<Executable> methods(Class<?> type) {
        if (knownMethods.containsKey(type)) return knownMethods.get(type);
        List<Method> all = new ArrayList<>();
        for (Class<?> base = type; isTheirs(base); base = base.getSuperclass()) {
            Collections.addAll(all, base.getDeclaredMethods());
        }
        for (Method each : type.getMethods()) {
            if (isTheirs(each.getDeclaringClass()) || !isTheirs(type)) all.add(each);
        }
        Map<Object, Executable> found = new HashMap<>();
        for (Method each : all) {
            boolean isUsable = !each.isSynthetic() && (isStatic(each) || isConcrete(type)) && each.trySetAccessible();
            if (isUsable) found.putIfAbsent(List.of(each.getName(), List.of(each.getParameterTypes())), each);
        }
        List<Executable> sorted = new ArrayList<>(found.values());
        sorted.sort(BY_SIGNATURE);
        knownMethods.put(type, sorted);
        return sorted;
    }

    static List<Field> fields(Class<?> type) {
        if (knownFields.containsKey(type)) return knownFields.get(type);
        List<Field> found = new ArrayList<>();
        for (Class<?> base = type; isTheirs(base); base = base.getSuperclass()) {
            for (Field each : base.getDeclaredFields()) {
                if (!each.isSynthetic() && each.trySetAccessible()) found.add(each);
            }
        }
        knownFields.put(type, found);
        return found;
    }

    String records() throws ClassNotFoundException {
        StringJoiner records = new StringJoiner(";").add("outline");
        for (Class<?> type : types()) {
            String owner = type.getSimpleName();
            if (type(owner) != type) continue;
            for (Executable each : constructors(type)) {
                records.add(String.join(" ", "constructor", owner, owner, "own", kind(supertype(type)) + parameters(each)));
            }
            for (Executable each : methods(type)) {
                boolean isOwn = each.getDeclaringClass() == type;
                if (isStatic(each) ? !isOwn : type.isEnum()) continue;
                String role = isStatic(each) ? "function" : "method";
                String result = kind(((Method) each).getGenericReturnType());
                records.add(String.join(" ", role, owner, each.getName(), isOwn ? "own" : "inherited", result + parameters(each)));
            }
            for (Field each : fields(type)) {
                boolean isFixed = Modifier.isFinal(each.getModifiers()) && each.getType().isPrimitive();
                if (isStatic(each) && (isFixed || each.getDeclaringClass() != type)) continue;
                String role = each.isEnumConstant() ? "constant" : isStatic(each) ? "global" : "field";
                records.add(String.join(" ", role, owner, each.getName(), "own", kind(each.getGenericType())));
            }
        }
        return records.toString();
    }

    /** What else a parameter that takes its objects may be declared as. */
    private static Class<?> supertype(Class<?> type) {
        if (isTheirs(type.getSuperclass())) return type.getSuperclass();
        for (Class<?> each : type.getInterfaces()) {
            if (isTheirs(each)) return each;
        }
        return type;
    }

    private static String parameters(Executable code) {
        StringBuilder words = new StringBuilder();
        for (Parameter each : code.getParameters()) {
            if (!each.isImplicit() || !isInner(code.getDeclaringClass())) {
                words.append(" " + each.getName() + ":" + kind(each.getParameterizedType()));
            }
        }
        return words.toString();
    }

    private static String kind(Type generic) {
        Class<?> type = Values.raw(generic);
        if (Values.isNumber(type)) return "number";
        if (type == void.class) return "void";
        if (type == boolean.class || type == Boolean.class) return "flag";
        if (type == String.class || type == char.class || type == Character.class) return "text";
        if (isTheirs(type)) return "@" + type.getSimpleName();
        if (Map.class.isAssignableFrom(type)) return "map=";
        if (!type.isArray() && !Collection.class.isAssignableFrom(type)) return "other";
        Class<?> item = Values.raw(Values.item(generic, 0));
        return Values.isNumber(item) || item == Object.class || isTheirs(item) ? "list" : "other";
    }
}
