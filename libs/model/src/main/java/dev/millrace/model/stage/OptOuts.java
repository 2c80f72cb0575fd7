package dev.millrace.model.stage;

import dev.millrace.model.dataset.Dataset;
import java.util.List;

/**
 * The rows of an unmasked dataset that masking would have hit.
 *
 * @param kept the columns that masking leaves alone
 * @param keys those rows' keys, in columns that are named as in the dataset
 */
public record OptOuts(List<String> kept, Dataset keys) {}
