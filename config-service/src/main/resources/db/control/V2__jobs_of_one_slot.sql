-- Schedules with different parameters each get a job, also when they fire in the same minute.
DROP INDEX job_slot;
CREATE INDEX job_slot ON job (subscription, scheduled_for) WHERE scheduled_for IS NOT NULL;
