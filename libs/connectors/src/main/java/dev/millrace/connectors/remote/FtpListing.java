package dev.millrace.connectors.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.util.function.Consumer;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPFile;
import org.apache.commons.net.ftp.FTPFileEntryParser;
import org.apache.commons.net.ftp.parser.DefaultFTPFileEntryParserFactory;
import org.apache.commons.net.ftp.parser.MLSxEntryParser;
import org.jspecify.annotations.Nullable;

/** Reads the working folder line by line. The library's own listings hold all the lines at once. */
record FtpListing(FTPClient ftp, DataCommands commands) {
    /** Opens up what the library's clients keep protected. */
    interface DataCommands {
        /** Null if the server refuses the command. */
        @Nullable
        Socket open(String command, @Nullable String argument) throws IOException;
    }

    /** Gives the number of entries. The server's last reply tells whether they were all. */
    long read(String command, @Nullable String argument, Consumer<FTPFile> each) throws IOException {
        FTPFileEntryParser parser = command.equals("MLSD")
                ? MLSxEntryParser.getInstance()
                : new DefaultFTPFileEntryParserFactory().createFileEntryParser(ftp.getSystemType());
        long entries = 0;
        try (Socket data = commands.open(command, argument)) {
            if (data == null) {
                return 0;
            }
            BufferedReader lines = new BufferedReader(new InputStreamReader(data.getInputStream(), UTF_8));
            for (String line = parser.readNextEntry(lines); line != null; line = parser.readNextEntry(lines)) {
                FTPFile file = parser.parseFTPEntry(line);
                if (file != null) {
                    entries++;
                    each.accept(file);
                }
            }
        }
        ftp.completePendingCommand();
        return entries;
    }

    static final class PlainClient extends FTPClient implements DataCommands {
        @Override
        public @Nullable Socket open(String command, @Nullable String argument) throws IOException {
            return _openDataConnection_(command, argument);
        }
    }
}
