package dev.millrace.model.job;

import java.util.Set;

/**
 * Tells whether to offer a retry, which keeps the job's plan and what it has extracted. A code that is not listed here may
 * have its cause outside those two, as a missing file, a refused login or a limit of the installation has.
 */
public final class Retries {
    /** The codes of mistakes that only another plan can cure. */
    public static final Set<String> OF_THE_PLAN = Set.of(
            "BAD_PRIVATE_KEY",
            "CHANGES_NOT_FOLLOWED",
            "CHANGES_ON_DELTA",
            "DELETES_DROPPED",
            "DELTA_NOT_MERGED",
            "FILE_NAME_CLASH",
            "HTTP_INVALID_HEADER",
            "INPUT_HIDES_DATASET",
            "INVALID_PARAMETER",
            "INVALID_STEP",
            "JOINS_DELTAS",
            "MASKED_SINCE",
            "NOT_AN_EXPRESSION",
            "NOT_A_DESTINATION",
            "NOT_A_SELECT",
            "PARTIAL_TOTALS",
            "SQL_SYNTAX",
            "SQL_TOO_LARGE",
            "TABLE_SUPERSEDED",
            "UNDELIVERED_EXTRACT",
            "UNKNOWN_DATASET",
            "UNKNOWN_PARAMETER",
            "UNMASKED_LOAD");

    /** The codes of data that does not suit the plan. Until it has been extracted, it can be corrected at its source. */
    public static final Set<String> OF_THE_DATA = Set.of(
            "CHARACTER_NOT_ENCODABLE",
            "CHECK_FAILED",
            "DUPLICATE_COLUMN",
            "DUPLICATE_KEY",
            "EMPTY_DATASET",
            "LOOKUP_TOO_LARGE",
            "MISSING_KEY",
            "NOT_A_DATE",
            "NOT_A_NUMBER",
            "NOT_ONE_VALUE",
            "NULL_KEY",
            "NUMBER_TOO_LONG",
            "QUERY_FAILED",
            "SHEET_TOO_LARGE",
            "TABLE_INCOMPLETE",
            "UNKNOWN_COLUMN",
            "VALUE_DOES_NOT_FIT",
            "VALUE_NEEDS_QUOTES");

    private Retries() {}

    public static boolean mayHelp(Job job) {
        JobError error = job.error();
        return error == null ? job.state() == JobState.CANCELLED : job.state().ended() && mayCure(error);
    }

    static boolean mayCure(JobError error) {
        return !OF_THE_PLAN.contains(error.code())
                && (error.stage() == Stage.EXTRACT || !OF_THE_DATA.contains(error.code()));
    }

    /** The way out of a job that did not succeed, in lines for a user of the command line. */
    public static String advice(Job job) {
        String run = "millrace run " + job.subscription();
        return mayHelp(job)
                ? """
                  To resume it with the same definitions: millrace retry %s
                  After changing one, apply it and start a new job: %s""".formatted(job.id(), run)
                : "Correct the definition and apply it, or correct the data. Then start a new job: " + run;
    }
}
