package dev.millrace.model.stage;

import java.util.List;

/**
 * What the streams of a subscription's dataset hold, by that subscription's definition.
 *
 * @param changes whether each holds only changes
 * @param moved whether each holds the rows of files that no later job finds again
 * @param markers the columns that tell which rows are deletes; none if no row is one
 * @param partial whether they have totals over such a part of the rows
 * @param choosers the parameters that choose their rows
 * @param chosenBy the columns that are compared with those
 * @param narrowed whether a row that stops meeting a condition is left out of them with no word
 * @param followed whether each job that leaves one starts the reader, directly or through others
 */
public record StreamContents(
        String subscription,
        String dataset,
        boolean changes,
        boolean moved,
        List<String> markers,
        boolean partial,
        List<String> choosers,
        List<String> chosenBy,
        boolean narrowed,
        boolean followed) {}
