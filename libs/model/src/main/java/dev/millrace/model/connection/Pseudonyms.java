package dev.millrace.model.connection;

/** How the values of a connection are pseudonymized. Only the first needs the installation's key. */
public enum Pseudonyms {
    HMAC_SHA256,
    SHA1,
    SHA256,
    SHA512
}
