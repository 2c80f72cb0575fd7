package dev.millrace.benchmarks;

/** One thing to time. To add one, implement this and list it in {@link Benchmarks}. */
interface Workload {
    /** What chooses it on the command line. */
    String name();

    /** Sets its data up, times Millrace and the peers, checks their outputs, and tells the scorecard. */
    void run(Bench bench, Scorecard scorecard) throws Exception;
}
