package dev.millrace.model.connection;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.definition.Kind;
import java.util.List;

/** An outside system, and the credentials for it. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(name = "postgres", value = PostgresConnection.class),
    @JsonSubTypes.Type(name = "mysql", value = MysqlConnection.class),
    @JsonSubTypes.Type(name = "s3", value = S3Connection.class),
    @JsonSubTypes.Type(name = "folder", value = FolderConnection.class),
    @JsonSubTypes.Type(name = "sftp", value = SftpConnection.class),
    @JsonSubTypes.Type(name = "ftp", value = FtpConnection.class),
    @JsonSubTypes.Type(name = "http", value = HttpConnection.class),
    @JsonSubTypes.Type(name = "store", value = StoreConnection.class),
    @JsonSubTypes.Type(name = "reporting", value = ReportingConnection.class)
})
public sealed interface Connection extends Definition
        permits DatabaseConnection, FileConnection, HttpConnection, ReportingConnection {
    /** The connections that every installation has. Users can't define one of their types. */
    static List<Connection> builtIn() {
        return List.of(StoreConnection.FILES, new ReportingConnection(ReportingConnection.NAME));
    }

    @Override
    default Kind kind() {
        return Kind.CONNECTION;
    }

    /** Where the secrets are sent. Stored ones are kept only while this stays the same. */
    String address();
}
