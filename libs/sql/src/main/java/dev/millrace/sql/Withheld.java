package dev.millrace.sql;

/** An engine may quote a value cut or altered, so that no search for a secret would find it in the reason. */
public final class Withheld {
    /** Takes the kind of the error. A constant, for processes that lack this library. */
    public static final String REASON = "%s. The engine's reason is withheld, since it may show part of an encrypted"
            + " parameter; check that the value fits its place, or to see the reason, try a harmless value in a"
            + " parameter of the type string";

    private Withheld() {}
}
