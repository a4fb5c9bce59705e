// Calls a student's Java method. docs/functions.md describes the exchange.
package nimcheck;

import java.io.*;
import java.lang.reflect.*;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

public class Harness {
    private static final PrintStream ANSWERS = System.out;
    private static final PrintStream ERRORS = System.err;
    private static boolean isLoading = true;

    /** Stands in for every sleep in the student's source. */
    public static void sleep(Object... time) throws InterruptedException {}

    public static void main(String[] given) throws Exception {
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in));
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(System.out);
        System.setIn(new InputStream() {
            @Override
            public int read() {
                if (isLoading) throw new IllegalStateException("the constructor reads input");
                stop("input");
                return -1;
            }
        });
        Method method = null;
        Object owner = null;
        try {
            for (String line; (line = questions.readLine()) != null; ) {
                String[] words = line.isBlank() ? new String[0] : line.trim().split(" ");
                if (method == null) {
                    method = find(Paths.get(given[0]), given[1], words);
                    if (!Modifier.isStatic(method.getModifiers())) owner = make(method.getDeclaringClass());
                    isLoading = false;
                }
                Object[] arguments = convertAll(words, method);
                Object result = method.invoke(owner, arguments);
                if (method.getReturnType() == void.class && given[2].equals("heaps")) {
                    for (int at = 0; at < words.length; at++) {
                        if (words[at].startsWith("[")) result = arguments[at];
                    }
                }
                ANSWERS.println(describe(result));
            }
        } catch (InvocationTargetException | ExceptionInInitializerError error) {
            ERRORS.println(error.getCause());
            Arrays.stream(error.getCause().getStackTrace())
                .filter(frame -> frame.getModuleName() == null && !frame.getClassName().startsWith("nimcheck."))
                .limit(8)
                .forEach(frame -> ERRORS.println("\tat " + frame));
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }

    private static void stop(String line) {
        ANSWERS.println(line);
        Runtime.getRuntime().halt(0);
    }

    private static Method find(Path build, String name, String[] words) throws Exception {
        String problem = "missing";
        for (Path file : Files.walk(build).sorted().toArray(Path[]::new)) {
            String path = build.relativize(file).toString().replace(File.separatorChar, '.');
            if (!path.endsWith(".class") || path.startsWith("nimcheck.")) continue;
            Class<?> type = Class.forName(path.replaceAll("\\.class$", ""), false, Harness.class.getClassLoader());
            for (Method method : type.getDeclaredMethods()) {
                if (!method.getName().equals(name) || Modifier.isAbstract(method.getModifiers())) continue;
                try {
                    convertAll(words, method);
                    method.setAccessible(true);
                    return method;
                } catch (IllegalArgumentException unfit) {
                    problem = "unfit " + hex(method.toGenericString());
                }
            }
        }
        stop(problem);
        return null;
    }

    /** Uses the constructor without parameters, or else none, since another would set up a game. */
    private static Object make(Class<?> type) throws Exception {
        try {
            Constructor<?> plain = type.getDeclaredConstructor();
            plain.setAccessible(true);
            return plain.newInstance();
        } catch (NoSuchMethodException | InvocationTargetException unusable) {
            for (Constructor<?> other : type.getDeclaredConstructors()) {
                Object[] blanks = Arrays.stream(other.getParameterTypes())
                    .map(each -> each == String.class ? "" : Array.get(Array.newInstance(each, 1), 0))
                    .toArray();
                other.setAccessible(true);
                try {
                    return other.newInstance(blanks);
                } catch (InvocationTargetException alsoUnusable) {
                    continue;
                }
            }
            Class<?> unsafe = Class.forName("sun.misc.Unsafe");
            Field instance = unsafe.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            return unsafe.getMethod("allocateInstance", Class.class).invoke(instance.get(null), type);
        }
    }

    private static Object[] convertAll(String[] words, Method method) {
        Type[] types = method.getGenericParameterTypes();
        if (types.length != words.length) throw new IllegalArgumentException();
        Object[] values = new Object[words.length];
        Arrays.setAll(values, at -> convert(words[at], types[at]));
        return values;
    }

    private static Object convert(String word, Type type) {
        if (word.startsWith("[")) {
            String[] items = word.substring(1, word.length() - 1).split(",");
            if (type instanceof Class && ((Class<?>) type).isArray()) {
                Class<?> item = ((Class<?>) type).getComponentType();
                Object array = Array.newInstance(item, items.length);
                for (int at = 0; at < items.length; at++) Array.set(array, at, convert(items[at], item));
                return array;
            }
            if (!(type instanceof ParameterizedType)) throw new IllegalArgumentException();
            ParameterizedType generic = (ParameterizedType) type;
            List<Object> list = generic.getRawType() == LinkedList.class ? new LinkedList<>() : new ArrayList<>();
            for (String item : items) list.add(convert(item, generic.getActualTypeArguments()[0]));
            return list;
        }
        if (type == int.class || type == Integer.class) return Integer.valueOf(word);
        if (type == long.class || type == Long.class) return Long.valueOf(word);
        if (type == double.class || type == Double.class) return Double.valueOf(word);
        boolean isFlag = word.equals("true") || word.equals("false");
        if (isFlag && (type == boolean.class || type == Boolean.class)) return Boolean.valueOf(word);
        throw new IllegalArgumentException();
    }

    private static String describe(Object result) throws IllegalAccessException {
        List<Object> parts = new ArrayList<>();
        if (result instanceof Iterable) {
            ((Iterable<?>) result).forEach(parts::add);
        } else if (result instanceof Map.Entry) {
            Collections.addAll(parts, ((Map.Entry<?, ?>) result).getKey(), ((Map.Entry<?, ?>) result).getValue());
        } else if (result != null && result.getClass().isArray()) {
            for (int at = 0; at < Array.getLength(result); at++) parts.add(Array.get(result, at));
        } else if (result != null && !result.getClass().getModule().isNamed()) {
            for (Field field : result.getClass().getDeclaredFields()) {
                field.setAccessible(true);
                if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) parts.add(field.get(result));
            }
        } else {
            parts.add(result instanceof String ? "\"" + result + "\"" : result);
        }
        StringJoiner numbers = new StringJoiner(" ");
        try {
            for (Object part : parts) numbers.add(new BigDecimal(String.valueOf(part)).toBigIntegerExact().toString());
        } catch (NumberFormatException | ArithmeticException notWhole) {
            return "value " + hex(String.valueOf(parts.size() == 1 ? parts.get(0) : parts));
        }
        return parts.isEmpty() ? "value " + hex("[]") : numbers.toString();
    }

    private static String hex(String text) {
        StringBuilder digits = new StringBuilder();
        for (byte each : text.substring(0, Math.min(200, text.length())).getBytes(StandardCharsets.UTF_8)) {
            digits.append(String.format("%02x", each));
        }
        return digits.toString();
    }
}
