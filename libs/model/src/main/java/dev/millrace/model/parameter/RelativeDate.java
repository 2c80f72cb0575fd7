package dev.millrace.model.parameter;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.time.ZonedDateTime;

/** A date or time that moves with the job: the name of a preset, or the settings of a custom one. */
@JsonDeserialize(using = RelativeDateReader.class)
public sealed interface RelativeDate permits DatePreset, CustomDate {
    /** @param fiscalYearStart the installation's first month of the fiscal year */
    String text(ZonedDateTime now, int fiscalYearStart);
}
