package dev.millrace.publish.deliver;

import dev.millrace.model.connection.RelativePath;
import dev.millrace.model.failure.CommonError;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.parameter.Parameters;
import dev.millrace.model.publish.Target;
import dev.millrace.publish.PublishError;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Where the files of a consignment go at a file connection. A location is a path as reports show it, with no secret. */
final class TargetFolder {
    private final Consignment consignment;
    private final String path;

    TargetFolder(Consignment consignment) {
        this.consignment = consignment;
        path = path(consignment.parameters());
    }

    String path() {
        return path;
    }

    /** Whether an encrypted parameter is part of the path. */
    boolean isSecret() {
        return !path.equals(path(consignment.parameters().masked()));
    }

    /** The files by their names in the folder. */
    Map<String, Parcel> files() {
        Map<String, Parcel> byName = new LinkedHashMap<>();
        for (Parcel parcel : consignment.parcels()) {
            String name = name(parcel, consignment.parametersFor(parcel));
            if (byName.put(name, parcel) != null
                    || (consignment.target().hasManifest() && name.equals(Target.MANIFEST))) {
                throw new Failure(
                        PublishError.FILE_NAME_CLASH,
                        "Two files would be %s; give the destination a 'fileName' that holds {{dataset}} and is not %s"
                                .formatted(locationOf(parcel), Target.MANIFEST));
            }
        }
        return byName;
    }

    String pathOf(String name) {
        return RelativePath.join(path, name);
    }

    String locationOf(Parcel parcel) {
        return locationOf(name(parcel, consignment.parametersFor(parcel).masked()));
    }

    String locationOf(String name) {
        return consignment.target().connection() + ":"
                + RelativePath.join(path(consignment.parameters().masked()), name);
    }

    private String path(Parameters parameters) {
        return RelativePath.require(parameters.fill(consignment.target().pathTemplate(), UnaryOperator.identity()));
    }

    private String name(Parcel parcel, Parameters parameters) {
        String template = consignment.target().fileName();
        String name = template == null ? parcel.name() : parameters.fill(template, UnaryOperator.identity());
        if (name.contains("/") || RelativePath.require(name).isEmpty()) {
            throw new Failure(
                    CommonError.INVALID_PATH,
                    "'%s' can't be a file name at '%s'; check 'fileName' and its parameters, and put folders in 'path'"
                            .formatted(name, consignment.target().connection()));
        }
        return name;
    }
}
