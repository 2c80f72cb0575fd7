package dev.millrace.formats;

import com.fasterxml.jackson.annotation.JsonAlias;

public enum LineEnding {
    @JsonAlias({"LF", "\n"})
    LF("\n"),
    @JsonAlias({"CRLF", "\r\n"})
    CRLF("\r\n");

    private final String text;

    LineEnding(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }
}
