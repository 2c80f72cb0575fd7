package dev.millrace.model.json;

import com.fasterxml.jackson.databind.EnumNamingStrategy;

/** Writes an enum's constants as they are named, where the default is camel case. */
public final class Capitals implements EnumNamingStrategy {
    @Override
    public String convertEnumToExternalName(String constant) {
        return constant;
    }
}
