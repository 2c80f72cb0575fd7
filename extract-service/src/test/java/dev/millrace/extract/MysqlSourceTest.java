package dev.millrace.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.extract.database.SourceError;
import dev.millrace.model.dataset.Column;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class MysqlSourceTest {

    @Nested
    class Tables extends TableContract {
        @Override
        Database newDatabase() {
            return Database.mariaDb();
        }

        @Test
        void valuesAreNeitherRoundedNorShifted() {
            database.execute("""
                    CREATE TABLE v (big bigint unsigned, tiny tinyint(1), padded int(5) zerofill, n decimal(65,30), f float, d double,
                      day date, local datetime(6), at timestamp(3) NULL, span time(2), y year, bits bit(64), bin blob, e enum('calm'));
                    INSERT INTO v VALUES
                      (18446744073709551615, 7, 42, 0.123456789012345678901234567891, 1234567.5, 0.30000000000000004,
                       '0000-00-00', '2027-03-14 02:30:00', '2027-01-02 03:04:05.670', '-838:59:59', 2027, 18446744073709551615, x'00ff', 'calm'),
                      (1, -3, NULL, NULL, 0.1, NULL, '2027-00-09', '0000-00-00 00:00:00', NULL, '00:00:00.50', 0, 5, '', NULL)""");

            Jobs.Done job = jobs.run("extract: [{table: v, connection: source}]");

            assertThat(job.lines("v"))
                    .containsExactly(
                            "1,-3,,,0.1,,2027-00-09,0000-00-00 00:00:00,,00:00:00.5,0000,5,\\x,",
                            "18446744073709551615,7,00042,0.123456789012345678901234567891,1234567.5,0.30000000000000004,0000-00-00,"
                                    + "2027-03-14 02:30:00,2027-01-02 03:04:05.67+00,-838:59:59,2027,18446744073709551615,\\x00ff,calm");
            assertThat(job.extraction("v").dataset().columns())
                    .extracting(Column::type)
                    .startsWith("numeric(20,0)", "smallint", "bigint", "numeric(65,30)");
        }

        @Test
        void aTextThatOutgrowsTheServersPacketsComesWhole() {
            database.execute(
                    "CREATE TABLE v (s longtext CHARACTER SET latin1); INSERT INTO v VALUES (REPEAT(_latin1 x'e9', 9000000))");

            String csv = jobs.run("extract: [{table: v, connection: source}]").csv("v");

            assertThat(csv.length()).isEqualTo(9_000_003);
            assertThat(csv.replace("é", "")).isEqualTo("s\n\n");
        }

        @Test
        void textOfAnyKindAndCollationStaysText() {
            database.execute("""
            CREATE TABLE v (a mediumtext COLLATE utf8mb4_bin, b longtext CHARACTER SET utf16, j json, s set('x', 'y'));
            INSERT INTO v VALUES ('Zoë 🙂', 'Zoë 🙂', '["ë"]', 'x,y')""");

            assertThat(jobs.run("extract: [{table: v, connection: source}]").lines("v"))
                    .containsExactly("Zoë 🙂,Zoë 🙂,\"[\"\"ë\"\"]\",\"x,y\"");
        }

        @Test
        void aLockedAccountIsARefusedLogin() {
            database.execute("CREATE USER locked IDENTIFIED BY 'test-password' ACCOUNT LOCK");
            jobs.define(database.with("user", "locked"));

            assertFails(SourceError.SOURCE_LOGIN_REFUSED, () -> jobs.table(""), "can't log in", "locked");
        }

        @Test
        void aTableWithCapitalsInItsNameIsFound() {
            database.execute("CREATE TABLE Album (id int PRIMARY KEY); INSERT INTO Album VALUES (7)");

            Jobs.Done job = jobs.run("extract: [{table: Album, connection: source}]");

            assertThat(job.ids("Album")).containsExactly(7);
            assertThat(job.extraction("Album").key()).containsExactly("id");
        }

        @Test
        void columnsOfAnyCollationCanBeJoined() {
            database.execute("""
            CREATE TABLE wanted (id varchar(5) COLLATE utf8mb4_unicode_ci, name varchar(20) COLLATE utf8mb4_swedish_ci);
            INSERT INTO wanted VALUES ('2', 'Ada'), ('4', 'Bo');
            ALTER TABLE t MODIFY name varchar(20) COLLATE utf8mb4_unicode_ci""");

            assertThat(jobs.table("joins: [{table: wanted, on: {id: id, name: name}}]")
                            .ids("t"))
                    .containsExactly(2);
        }

        @Test
        void aZeroDateThatIsGivenATypeIsNull() {
            database.execute("UPDATE t SET created = 0 WHERE id = 1");

            assertThat(jobs.table("columns: [id, created], filter: id = 1, types: {created: timestamptz}")
                            .lines("t"))
                    .containsExactly("1,");
        }
    }

    @Nested
    class Deltas extends DeltaContract {
        @Override
        Database newDatabase() {
            return Database.mariaDb();
        }

        @Override
        String lateness() {
            return "";
        }

        @Test
        void aZeroDateCountsAsNoValue() {
            create("datetime", "(1, '2020-01-01')");
            delta();
            database.execute("INSERT INTO t VALUES (2, '0000-00-00')");

            assertThat(delta()).containsExactly(2);
            assertThat(delta()).isEmpty();
        }
    }

    @Nested
    class Models extends ModelContract {
        @Override
        Database newDatabase() {
            return Database.mariaDb();
        }

        @Test
        void aChangedRecordIsFoundByItsBinaryKey() {
            database.execute(
                    "CREATE TABLE part (n int, id binary(2) PRIMARY KEY, changed date); INSERT INTO part VALUES (1, x'0001', '2020-01-01')");
            jobs.define(
                    "{kind: DataModel, name: parts, connection: source, objects: {part: {key: id, changed: changed}}}");
            String subscription = "extract: [{model: parts, objects: all}]";
            jobs.run(subscription);
            database.execute("INSERT INTO part VALUES (2, x'00ff', '2020-01-02')");

            assertThat(jobs.run(subscription).lines("part")).containsExactly("2,\\x00ff,2020-01-02");
        }
    }
}
