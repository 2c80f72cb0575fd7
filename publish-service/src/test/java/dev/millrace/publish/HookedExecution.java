package dev.millrace.publish;

import dev.millrace.model.stage.Execution;
import dev.millrace.model.stage.Results;
import dev.millrace.testing.RecordingExecution;
import java.nio.file.Path;

/** Lets a test act in the middle of an upload. */
public record HookedExecution(RecordingExecution recorded, String activity, Runnable hook) implements Execution {
    @Override
    public void progress(String text) {
        if (text.matches(activity)) {
            hook.run();
        }
    }

    @Override
    public void log(String line) {
        recorded.log(line);
    }

    @Override
    public void checkpoint(Results results) {
        recorded.checkpoint(results);
    }

    @Override
    public Registration onCancel(AutoCloseable abort) {
        return recorded.onCancel(abort);
    }

    @Override
    public void checkActive() {
        recorded.checkActive();
    }

    @Override
    public void commit() {
        recorded.commit();
    }

    @Override
    public String newKey(String name) {
        return recorded.newKey(name);
    }

    @Override
    public Path scratch() {
        return recorded.scratch();
    }
}
