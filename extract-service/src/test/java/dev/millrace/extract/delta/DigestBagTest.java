package dev.millrace.extract.delta;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DigestBagTest {
    @Test
    void countsAsAMapDoesWhileItGrowsOntoDisk(@TempDir Path scratch) {
        DigestBag bag = new DigestBag(scratch, 0);
        Map<Digest, Integer> counts = new HashMap<>();
        Random random = new Random(7);
        int wrongAnswers = 0;
        for (int round = 0; round < 400_000; round++) {
            Digest digest = Digest.of(new String[] {String.valueOf(random.nextInt(150_000))}, 0);
            int count = counts.getOrDefault(digest, 0);
            boolean adds = random.nextInt(3) > 0;
            boolean right = adds ? bag.add(digest) == (count == 0) : bag.remove(digest) == (count > 0);
            wrongAnswers += right ? 0 : 1;
            counts.put(digest, adds ? count + 1 : Math.max(count - 1, 0));
        }
        assertThat(wrongAnswers).isZero();
    }

    @Test
    void rowsDifferByNullsAndByWhereTheirValuesEnd() {
        Stream<String[]> rows = Stream.of(
                new String[] {"ab", ""}, new String[] {"a", "b"}, new String[] {"ab", null}, new String[] {null, "ab"});

        assertThat(rows.map(row -> Digest.parse(Digest.of(row, 0, 1).hex()))).doesNotHaveDuplicates();
    }
}
