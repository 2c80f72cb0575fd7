package dev.millrace.config.check;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.FileConnection;
import dev.millrace.model.connection.HttpConnection;
import dev.millrace.model.connection.HttpPath;
import dev.millrace.model.connection.RelativePath;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.parameter.Placeholders;
import dev.millrace.model.publish.Archive;
import dev.millrace.model.publish.Publish;
import dev.millrace.model.publish.Target;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.flow.DataFlow;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Each destination can take what the subscription publishes, under names that don't collide. */
@Singleton
final class PublishCheck implements DefinitionCheck {
    private static final Pattern CREDENTIAL_HEADER =
            Pattern.compile("(?i).*(authorization|api-?key|token|secret|password|cookie).*");

    @Override
    public void check(Definition saved, Review review) {
        if (!(saved instanceof Subscription subscription) || subscription.publish() == null) {
            return;
        }
        Publish publish = subscription.publish();
        Optional<DataFlow> flow = review.flow(subscription);
        flow.ifPresent(known -> checkDatasets(known, review));
        for (int index = 0; index < publish.to().size(); index++) {
            Target target = publish.to().get(index);
            String at = "publish.to[%s].".formatted(index);
            Connection connection = review.require(
                            Connection.class,
                            target.connection(),
                            at + "connection",
                            other -> other instanceof FileConnection || other instanceof HttpConnection)
                    .orElse(null);
            if (connection instanceof FileConnection) {
                checkFileOptions(target, at, subscription, review);
                checkManifest(target, publish.to().subList(0, index), at, review);
                flow.ifPresent(known -> checkNames(publish, target, at, known, review));
            } else if (connection instanceof HttpConnection) {
                checkHttpOptions(target, at, subscription, review);
            } else if (connection != null) {
                review.error(
                        at + "connection",
                        "NOT_A_DESTINATION",
                        "'%s' is a database, which takes no files; publish to a file or http connection, or fill the reporting database with 'load'"
                                .formatted(connection.name()));
            }
        }
    }

    private static void checkDatasets(DataFlow flow, Review review) {
        flow.published().stream()
                .filter(name -> !flow.datasets().contains(name))
                .forEach(name -> review.error(
                        "publish.datasets",
                        "UNKNOWN_DATASET",
                        "No enabled extract or step gives '%s'; choose from %s".formatted(name, flow.datasets())));
        if (flow.published().isEmpty()) {
            review.warn(
                    "publish",
                    "NOTHING_TO_PUBLISH",
                    "Nothing would be published, since no enabled step leaves a file; give a query 'output: {file: ...}', or list extracts under 'publish.datasets'");
        }
    }

    private static void checkFileOptions(Target target, String at, Subscription subscription, Review review) {
        refuse(target.method() != null, at, "method", "http", review);
        refuse(!target.headers().isEmpty(), at, "headers", "http", review);
        refuse(target.batchRows() != null, at, "batchRows", "http", review);
        Templates.check(target.path(), at + "path", subscription, review);
        Templates.check(target.fileName(), at + "fileName", subscription, review, Target.DATASET);
        RelativePath.check(target.path(), at + "path");
    }

    private static void checkManifest(Target target, List<Target> earlier, String at, Review review) {
        if (!target.hasManifest()) {
            return;
        }
        if (Target.MANIFEST.equals(target.fileName())) {
            review.error(
                    at + "fileName",
                    "FILE_NAME_CLASH",
                    "The manifest is called %s; choose another name, or set 'manifest: false'"
                            .formatted(Target.MANIFEST));
        }
        if (earlier.stream()
                .anyMatch(other -> other.hasManifest()
                        && other.connection().equals(target.connection())
                        && other.pathTemplate().equals(target.pathTemplate()))) {
            review.warn(
                    at + "manifest",
                    "MANIFEST_OVERWRITTEN",
                    "An earlier destination has the same folder, and this manifest would replace its one; choose another 'path', or set 'manifest: false' on one of them");
        }
    }

    private static void checkHttpOptions(Target target, String at, Subscription subscription, Review review) {
        refuse(target.fileName() != null, at, "fileName", "file", review);
        refuse(target.ifExists() != null, at, "ifExists", "file", review);
        refuse(target.writesDirectly(), at, "direct", "file", review);
        refuse(Boolean.TRUE.equals(target.manifest()), at, "manifest", "file", review);
        Templates.check(target.path(), at + "path", subscription, review, Target.DATASET);
        target.headers().forEach((name, value) -> {
            Templates.check(value, at + "headers." + name, subscription, review, Target.DATASET);
            if (CREDENTIAL_HEADER.matcher(name).matches()
                    && Placeholders.names(value).isEmpty()) {
                review.warn(
                        at + "headers." + name,
                        "SECRET_IN_CLEAR",
                        "Every viewer can read this header; move it to the connection's headers, or take it from an encrypted parameter");
            }
        });
        HttpPath.check(target.path(), at + "path");
    }

    private static void checkNames(Publish publish, Target target, String at, DataFlow flow, Review review) {
        String fileName = target.fileName();
        if (fileName != null) {
            boolean several =
                    publish.archive() != Archive.ZIP && flow.published().size() > 1;
            if (several && !Placeholders.names(fileName).contains(Target.DATASET)) {
                review.error(
                        at + "fileName",
                        "FILE_NAME_CLASH",
                        "Two files would be called '%s'; put {{dataset}} into the name, or choose one dataset under 'publish.datasets'"
                                .formatted(fileName));
            }
            String ending = publish.archive() == Archive.ZIP ? ".zip" : ".gz";
            if (publish.archive() != Archive.NONE
                    && !fileName.toLowerCase(Locale.ROOT).endsWith(ending)) {
                review.warn(
                        at + "fileName",
                        "MISLEADING_FILE_NAME",
                        "The file is compressed, and its name is used as written; end it with " + ending);
            }
        }
    }

    private static void refuse(boolean given, String at, String option, String type, Review review) {
        if (given) {
            review.error(
                    at + option,
                    "INVALID_VALUE",
                    "'%s' is an option for %s connections, and this is none; remove it".formatted(option, type));
        }
    }
}
