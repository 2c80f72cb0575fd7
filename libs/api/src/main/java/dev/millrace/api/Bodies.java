package dev.millrace.api;

import static dev.millrace.model.json.Fields.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.json.Json;
import dev.millrace.model.json.YamlText;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Request and reply bodies. */
public final class Bodies {
    public static final int MAX_BYTES = 8 * 1024 * 1024;

    /** Replies never hold a secret. */
    @Produces
    @Singleton
    ObjectMapper replyMapper() {
        return Json.PUBLIC.mapper();
    }

    /** Reads YAML or JSON strictly. An empty body is an empty mapping. */
    public static <T> T read(InputStream body, Class<T> type) {
        return Json.PUBLIC.bind(YamlText.document(text(body)), type);
    }

    public static String text(InputStream body) {
        try {
            byte[] bytes = body.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new Failure(CommonError.TOO_LARGE, "The body is over 8 MB; send it in several calls");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw invalid("", "INVALID_ENCODING", "The body is not UTF-8; save it in that encoding");
        } catch (IOException e) {
            throw Failure.of(e);
        }
    }
}
