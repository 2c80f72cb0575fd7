package dev.millrace.cli.command;

import dev.millrace.cli.Installation;
import dev.millrace.cli.stack.DataFolder;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Chooses a local stack. */
final class DataOption {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The local stack's folder. Default: .millrace beside the command.")
    private @Nullable Path folder;

    boolean isGiven() {
        return folder != null;
    }

    DataFolder folder() {
        return new DataFolder(folder != null ? folder : Installation.current().defaultData());
    }
}
