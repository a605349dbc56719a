package dev.rocmbitcode.llvm.ir.text;

import dev.rocmbitcode.llvm.ir.Shape;
import dev.rocmbitcode.llvm.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * A type with the attributes and the value that go with it: an instruction's operand, a parameter or a result.
 *
 * @param typeText the type as the module spells it, with the names of its structures
 * @param value empty where the text has a type alone
 */
public record Operand(Type type, Fragment typeText, List<Clause> attributes, Fragment value) {
    /** How it is passed to or from a function. */
    public Shape.Value shape() {
        List<String> passing = new ArrayList<>(0);
        Type pointee = null;
        for (Clause attribute : attributes) {
            if (Shape.Value.PASSING.contains(attribute.name())) {
                passing.add(attribute.name());
                pointee = attribute.pointee() == null
                        ? pointee
                        : attribute.pointee().type();
            }
        }
        return new Shape.Value(type, passing, pointee);
    }

    /** The type and the value. */
    public Fragment text() {
        return new Fragment(typeText + " " + value);
    }

    /** Another value of the same type. */
    public Operand with(Fragment other) {
        return new Operand(type, typeText, List.of(), other);
    }
}
