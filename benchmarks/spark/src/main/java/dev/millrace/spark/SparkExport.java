package dev.millrace.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Exports a query's result as CSV once for each line of input, and answers each with "done". The arguments are the
 * output folder, the SQL, and the tables that it reads as {@code <table>__csv}.
 */
public final class SparkExport {
    private SparkExport() {}

    public static void main(String[] arguments) throws IOException {
        SparkSession spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.session.timeZone", "UTC")
                // accounts.sql has a CASE that gives a text or a number.
                .config("spark.sql.ansi.enabled", false)
                .getOrCreate();
        List.of(arguments).subList(2, arguments.length).forEach(table -> register(spark, table));
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (orders.readLine() != null) {
            spark.sql(arguments[1])
                    .write()
                    .mode("overwrite")
                    .option("header", true)
                    .option("escape", "\"")
                    .option("timestampFormat", "yyyy-MM-dd HH:mm:ssx")
                    .csv(arguments[0]);
            System.out.println("done");
        }
        spark.stop();
    }

    private static void register(SparkSession spark, String table) {
        Row keys = source(spark)
                .option("query", "SELECT min(vid__v), max(vid__v) FROM " + table)
                .load()
                .first();
        source(spark)
                .option("dbtable", table)
                .option("partitionColumn", "vid__v")
                .option("lowerBound", keys.getLong(0))
                .option("upperBound", keys.getLong(1))
                .option("numPartitions", 2)
                .option("fetchsize", 20_000)
                .load()
                .createOrReplaceTempView(table + "__csv");
    }

    private static DataFrameReader source(SparkSession spark) {
        return spark.read()
                .format("jdbc")
                .option("url", System.getenv("SOURCE_URL"))
                .option("user", System.getenv("SOURCE_USER"))
                .option("password", System.getenv("SOURCE_PASSWORD"));
    }
}
