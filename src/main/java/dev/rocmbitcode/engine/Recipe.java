package dev.rocmbitcode.engine;

import dev.rocmbitcode.base.io.Roots;
import dev.rocmbitcode.base.io.Sha256;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/** The input files, output files and settings of a {@link Task}, read from its record components by reflection. */
final class Recipe {
    private static final ClassValue<List<Component>> COMPONENTS = new ClassValue<>() {
        @Override
        protected List<Component> computeValue(Class<?> type) {
            return components(type);
        }
    };

    /** Each setting is a path, or a value whose {@code toString} describes it in full. */
    private final List<Object> settings = new ArrayList<>();

    private final Set<Path> inputs = new LinkedHashSet<>();
    private final Set<Path> outputs = new LinkedHashSet<>();

    /** What the paths in a component are for. */
    private enum Role {
        UNSTATED,
        INPUT,
        OUTPUT,
        NAME
    }

    private record Component(Field field, Role role) {}

    Recipe(Task task) {
        if (!(task instanceof Record record)) {
            throw new IllegalArgumentException(task.getClass() + " must be a record, so that its settings can be seen");
        }
        addRecord(record, Role.UNSTATED);
    }

    Set<Path> inputs() {
        return inputs;
    }

    Set<Path> outputs() {
        return outputs;
    }

    /** A digest that is the same in any checkout. It leaves out the content of the inputs. */
    String digest(Roots roots) {
        List<String> texts = new ArrayList<>(settings.size());
        for (Object setting : settings) {
            texts.add(setting instanceof Path path ? "\1" + roots.name(path) : setting.toString());
        }
        return Sha256.of(texts);
    }

    private void add(Object value, Role role, Field field) {
        if (value instanceof String
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof Enum
                || value instanceof OptionalInt
                || value instanceof Instant) {
            settings.add(value);
        } else if (value instanceof Path path) {
            addPath(path, role, field);
        } else if (value instanceof Command command) {
            addAll(command.settings(), Role.NAME, field);
            inputs.addAll(command.files(Command.Role.INPUT));
            outputs.addAll(command.files(Command.Role.OUTPUT));
        } else if (value instanceof Record record) {
            addRecord(record, role);
        } else if (value instanceof Optional<?> optional) {
            addAll(optional.isPresent() ? List.of(optional.get()) : List.of(), role, field);
        } else if (value instanceof List || value instanceof SortedSet) {
            addAll((Collection<?>) value, role, field);
        } else if (value instanceof SortedMap<?, ?> map) {
            addAll(map.keySet(), role, field);
            addAll(map.values(), role, field);
        } else {
            throw new IllegalArgumentException(
                    name(field) + " holds a " + value.getClass().getName()
                            + ", which cannot be part of a cache key. Use a type that Task lists, or mark it @Unkeyed.");
        }
    }

    private void addPath(Path path, Role role, Field field) {
        settings.add(path);
        switch (role) {
            case INPUT -> inputs.add(path);
            case OUTPUT -> outputs.add(path);
            case NAME -> {}
            case UNSTATED ->
                throw new IllegalArgumentException(
                        name(field) + " holds a path. Mark it @Input, @Output or @NameOnly.");
        }
    }

    /** The size comes first, so that a value cannot move from one list to the next unnoticed. */
    private void addAll(Collection<?> values, Role role, Field field) {
        settings.add(values.size());
        for (Object value : values) {
            add(value, role, field);
        }
    }

    private void addRecord(Record record, Role outer) {
        settings.add(record.getClass().getName());
        for (Component component : COMPONENTS.get(record.getClass())) {
            try {
                add(
                        component.field.get(record),
                        component.role == Role.UNSTATED ? outer : component.role,
                        component.field);
            } catch (IllegalAccessException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
    }

    private static List<Component> components(Class<?> type) {
        List<Component> keyed = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            if (!component.isAnnotationPresent(Unkeyed.class)
                    && !component.getType().isAnnotationPresent(Unkeyed.class)) {
                try {
                    Field field = type.getDeclaredField(component.getName());
                    field.setAccessible(true);
                    keyed.add(new Component(field, role(component)));
                } catch (NoSuchFieldException e) {
                    throw new LinkageError(e.getMessage(), e);
                }
            }
        }
        return keyed;
    }

    private static Role role(RecordComponent component) {
        if (component.isAnnotationPresent(Input.class)) {
            return Role.INPUT;
        }
        if (component.isAnnotationPresent(Output.class)) {
            return Role.OUTPUT;
        }
        return component.isAnnotationPresent(NameOnly.class) ? Role.NAME : Role.UNSTATED;
    }

    private static String name(Field field) {
        return field.getDeclaringClass().getSimpleName() + "." + field.getName();
    }
}
