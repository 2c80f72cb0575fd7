package dev.millrace.extract.file.format;

import dev.millrace.model.extract.SourceFormat;
import dev.millrace.model.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Bytes with their encoding: the one that a byte-order mark names, else the configured one. */
record Text(InputStream bytes, Charset charset) {
    /**
     * Stands for bytes that can't be decoded. A decoder that threw instead would do so a whole buffer ahead of the
     * record to blame; and no dataset may hold this character anyway.
     */
    static final char UNDECODABLE = '\0';

    static Text of(InputStream in, SourceFormat format) throws IOException {
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        return new Text(bytes, bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : format.charset());
    }

    static Failure undecodable(Origin origin, long line) {
        return origin.failure(
                FileError.INVALID_ENCODING,
                line,
                "it holds bytes that are not text in the expected encoding, or a NUL character; save the file as UTF-8, or set format.encoding, as in windows-1252 or UTF-16LE");
    }

    Reader reader() {
        return new InputStreamReader(
                bytes,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
    }
}
