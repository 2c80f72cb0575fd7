package dev.millrace.config.check;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.connection.RelativePath;
import dev.millrace.model.connection.StoreConnection;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.FileExtract;
import dev.millrace.model.extract.Glob;
import dev.millrace.model.extract.HttpExtract;
import dev.millrace.model.json.Plugins;
import dev.millrace.model.subscription.Subscription;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;

/** A file or HTTP extract names a connection of its own kind, and does not find its files again once it has moved them. */
@Singleton
final class FileCheck implements DefinitionCheck {
    private static final List<String> FILE_TYPES = Plugins.of(Connection.class).entrySet().stream()
            .filter(type ->
                    FileConnection.class.isAssignableFrom(type.getValue()) && type.getValue() != StoreConnection.class)
            .map(Map.Entry::getKey)
            .toList();

    @Override
    public void check(Definition saved, Review review) {
        if (saved instanceof Subscription subscription) {
            for (int index = 0; index < subscription.extract().size(); index++) {
                Extract extract = subscription.extract().get(index);
                String path = "extract[%s].".formatted(index);
                if (extract instanceof FileExtract file) {
                    ConnectionTypes.require(
                            file.connection(),
                            FileConnection.class,
                            "'file' reads from 'files' or from a connection of type " + String.join(", ", FILE_TYPES),
                            path,
                            review);
                    checkMove(file, path, review);
                } else if (extract instanceof HttpExtract http) {
                    ConnectionTypes.require(
                            http.connection(),
                            HttpConnection.class,
                            "'http' reads from a connection of type http",
                            path,
                            review);
                }
            }
        }
    }

    /** The pattern's own text stands in for a file that matches it. */
    private static void checkMove(FileExtract file, String path, Review review) {
        if (file.moveTo() == null) {
            return;
        }
        Glob glob = Glob.of(file.file());
        String example =
                RelativePath.require(file.file()).substring(glob.folder().length());
        if (glob.matches(RelativePath.join(file.moveTo(), example))) {
            review.error(
                    path + "moveTo",
                    "INVALID_PATH",
                    "Files in '%s' would be read again; choose a folder that 'file' does not match"
                            .formatted(file.moveTo()));
        }
    }
}
