package dev.millrace.config.express;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.failure.InvalidDefinition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderRowTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"Customer ID\",\"City, State\"",
                "\uFEFFCustomer ID, \"City, State\"\r\n",
                "Customer ID;\"City, State\"\n7;Albany",
                "Customer ID\t\"City, State\"",
                "Customer ID\n\"City, State\"\n\n"
            })
    void readsNamesAsACsvFileHasThem(String pasted) {
        assertThat(HeaderRow.names(pasted)).containsExactly("Customer ID", "City, State");
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", "\"Customer ID,City", "Customer ID;City, State", "City, State\nZip"})
    void refusesWhatCouldBeReadInTwoWaysOrNone(String pasted) {
        assertThatThrownBy(() -> HeaderRow.names(pasted)).isInstanceOf(InvalidDefinition.class);
    }
}
