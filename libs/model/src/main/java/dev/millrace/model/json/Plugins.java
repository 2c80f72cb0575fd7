package dev.millrace.model.json;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * Lets a module above the model implement one of its interfaces with records. The module has one sealed interface that
 * permits them all, and names it through a {@link ServiceLoader} provider of this type.
 */
public interface Plugins {
    /** Stands in for Jackson's list of subtypes: they are the records of {@link Plugins#of} this type. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Subtypes {
        Class<?> value();
    }

    Class<?> sealedInterface();

    /** The records that implement {@code base}, by {@link #name}, in the order in which they are permitted. */
    static <T> Map<String, Class<? extends T>> of(Class<T> base) {
        Map<String, Class<? extends T>> named = new LinkedHashMap<>();
        records(base).forEach(type -> named.put(name(type, base), type.asSubclass(base)));
        return Collections.unmodifiableMap(named);
    }

    /** What YAML calls a record: {@code MapHeaders} is {@code mapHeaders}, and a last word that repeats {@code base} goes. */
    static String name(Class<?> type, Class<?> base) {
        String name = type.getSimpleName();
        int end = name.length()
                - (name.endsWith(base.getSimpleName()) ? base.getSimpleName().length() : 0);
        return Character.toLowerCase(name.charAt(0)) + name.substring(1, end);
    }

    private static Stream<Class<?>> records(Class<?> type) {
        if (type.isRecord()) {
            return Stream.of(type);
        }
        Stream<Class<?>> below = type.isSealed()
                ? Stream.of(type.getPermittedSubclasses())
                : ServiceLoader.load(Plugins.class, Plugins.class.getClassLoader()).stream()
                        .<Class<?>>map(provider -> provider.get().sealedInterface())
                        .filter(type::isAssignableFrom);
        return below.flatMap(Plugins::records);
    }
}
