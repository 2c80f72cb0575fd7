package dev.millrace.config.express;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ColumnMatcherTest {
    @Test
    void matchesAcrossLetterCaseSeparatorsSuffixesAndAbbreviations() {
        List<String> sources = List.of("first_name__v", "REGION", "cust_num", "email_1__v", "postalcode");

        assertThat(ColumnMatcher.match(
                        sources, List.of("FirstName", "Région", "Customer Number", "Email", "Postal Code")))
                .isEqualTo(Map.of(
                        "FirstName",
                        "first_name__v",
                        "Région",
                        "REGION",
                        "Customer Number",
                        "cust_num",
                        "Email",
                        "email_1__v",
                        "Postal Code",
                        "postalcode"));
    }

    @Test
    void proposesNothingForANearMissOrATie() {
        assertThat(ColumnMatcher.match(List.of("first_name"), List.of("last_name")))
                .isEmpty();
        assertThat(ColumnMatcher.match(List.of("first_name", "last_name"), List.of("Name")))
                .isEmpty();
        assertThat(ColumnMatcher.match(List.of("id"), List.of("Account Id", "Owner Id")))
                .isEmpty();
    }

    @Test
    void aBetterMatchGoesFirstAndCanBreakATie() {
        assertThat(ColumnMatcher.match(
                        List.of("cust_num", "customer_number"), List.of("Custom Number", "CustomerNumber")))
                .isEqualTo(Map.of("CustomerNumber", "customer_number", "Custom Number", "cust_num"));
    }

    @Test
    void aWordThatStartsAnotherOrIsPartOfANameIsNoMatch() {
        assertThat(ColumnMatcher.match(
                        List.of("country", "total", "order_country", "net_price", "phone_2"),
                        List.of("Count", "Total Tax", "Order Count", "Price", "Phone")))
                .isEmpty();
    }
}
