package dev.millrace.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.cli.Terminal;
import dev.millrace.cli.client.Api;
import dev.millrace.cli.client.Route;
import picocli.CommandLine.Command;

@Command(description = "Encrypt every stored secret under the first key of MILLRACE_KEYS, so that the others can go.")
public final class ReencryptCommand extends ClientCommand {
    public ReencryptCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Api api) {
        JsonNode reply = api.post(Route.to("keys", "reencrypt"));
        long unreadable = reply.path("unreadable").asLong();
        String advice = unreadable == 0
                ? "Only the first key is needed now."
                : "No key opens a secret in another %d, so those secrets stay as they are. Put the key that sealed them back in MILLRACE_KEYS, and run this again. If it is lost, only the first key is needed now."
                        .formatted(unreadable);
        printer.print(
                reply,
                () -> "Re-encrypted %s records; %s needed no change. %s"
                        .formatted(reply.path("reencrypted"), reply.path("unchanged"), advice));
        return unreadable == 0 ? 0 : 1;
    }
}
