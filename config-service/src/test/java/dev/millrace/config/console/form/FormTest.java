package dev.millrace.config.console.form;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.model.definition.Documents;
import dev.millrace.model.definition.Kind;
import dev.millrace.model.failure.Problem;
import dev.millrace.model.json.YamlText;
import dev.millrace.model.subscription.Subscription;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormTest {
    private final ObjectNode document = (ObjectNode) YamlText.document("""
            name: crm
            extract: [{http: /a, connection: web, as: rows, headers: {A: one, B: two}}]
            steps: [{selectColumns: {columns: ["2027", 0]}}]
            """);
    private final Form form = new Form(Subscription.class, document);

    @Test
    void everyFieldOfTheModelHasAWidgetAndEveryHintAField() {
        Set<String> known = new HashSet<>();
        Stream.of(Kind.values()).forEach(kind -> collect(FieldTypes.of(kind.type()), known));

        assertThat(Hint.ALL.fieldNames()).toIterable().isSubsetOf(known);
    }

    @Test
    void aNumericNameStaysApartFromAnIndex() {
        form.submit(Map.of("/steps/0/selectColumns/columns", List.of("\"2027\"", "0", "7")), null);

        assertThat(document.at("/steps/0/selectColumns/columns")).hasToString("[\"2027\",0,7]");
    }

    @Test
    void aRenamedKeyKeepsItsPlaceAndTakesItsNewValue() {
        form.submit(Map.of("/extract/0/headers/A~key", List.of("C"), "/extract/0/headers/A", List.of("three")), null);

        assertThat(document.at("/extract/0/headers")).hasToString("{\"C\":\"three\",\"B\":\"two\"}");
    }

    @Test
    void aKeyIsNotRenamedOverAnother() {
        Form.Outcome outcome = form.submit(Map.of("/extract/0/headers/A~key", List.of("B")), null);

        assertThat(outcome.problems()).extracting(Problem::code).containsExactly("REPEATED_KEY");
        assertThat(document.at("/extract/0/headers")).hasToString("{\"A\":\"one\",\"B\":\"two\"}");
    }

    @Test
    void aProblemBringsARareFieldIntoViewAndMarksIt() {
        Section controls =
                form.controls(Choices.NONE, List.of(new Problem("extract[0].ifMissing", "INVALID_VALUE", "No")));

        assertThat(inputs(controls).filter(input -> !input.problems().isEmpty()))
                .extracting(Input::name)
                .containsExactly("/extract/0/ifMissing");
    }

    @Test
    void aFieldThatOnlyAProblemBroughtIntoViewIsTakenOver() {
        form.submit(Map.of("/extract/0/ifMissing", List.of("skip")), null);

        assertThat(document.at("/extract/0/ifMissing").asText()).isEqualTo("skip");
    }

    @Test
    void aFormatShowsOnlyItsOwnOptions() {
        ObjectNode format = document.withObjectProperty("publish").withObjectProperty("format");

        assertThat(formatFields()).containsExactly("type", "header", "delimiter");
        format.put("type", "xlsx");
        assertThat(formatFields()).containsExactly("type", "header");
        format.put("type", "parquet");
        assertThat(formatFields()).containsExactly("type");
    }

    private List<String> formatFields() {
        return inputs(form.controls(Choices.NONE, List.of()))
                .map(Input::name)
                .filter(name -> name.startsWith("/publish/format/"))
                .map(name -> name.substring(name.lastIndexOf('/') + 1))
                .toList();
    }

    private static Stream<Input> inputs(Control control) {
        return control instanceof Section section
                ? section.controls().stream().flatMap(FormTest::inputs)
                : Stream.of((Input) control);
    }

    private static void collect(@Nullable FieldType type, Set<String> known) {
        if (type instanceof FieldType.Many many) {
            collect(many.item(), known);
        } else if (type instanceof FieldType.Mapping mapping) {
            collect(mapping.value(), known);
        } else if (type instanceof FieldType.OneOf oneOf) {
            for (FieldType.Variant variant : oneOf.variants()) {
                assertThat(variant.hint().label()).isNotBlank();
                known.add("variant." + variant.name());
                collect(variant.type(), known);
            }
        } else if (type instanceof FieldType.Group group) {
            for (FieldType.Property property : group.properties().get()) {
                assertThat(property.hint().label()).isNotBlank();
                known.add(property.name());
                if (known.add(property.owner() + "." + property.name())) {
                    collect(property.type(), known);
                }
            }
        }
    }

    @Test
    void aSuggestedColumnThatLooksLikeAnIndexIsOfferedAsAName() {
        Section controls = form.controls((pick, at) -> List.of(Option.of("4"), Option.of("city")), List.of());

        assertThat(inputs(controls).filter(input -> input.name().equals("/steps/0/selectColumns/columns")))
                .flatExtracting(Input::options)
                .extracting(Option::value)
                .containsExactly("\"4\"", "city");
    }

    @Test
    void anEntryCanBeAddedWhileTheLastOneGetsItsName() {
        Edit add = new Edit(Edit.Verb.ENTER, "/extract/0/headers", document.nullNode(), null);

        form.submit(Map.of(), add);
        form.submit(Map.of("/extract/0/headers/~key", List.of("C"), "/extract/0/headers/", List.of("three")), add);

        assertThat(document.at("/extract/0/headers"))
                .hasToString("{\"A\":\"one\",\"B\":\"two\",\"C\":\"three\",\"\":null}");
    }

    @Test
    void onlyDefaultsThatFollowFromOtherKeysAreForgotten() {
        ObjectNode read = Documents.write(Documents.read(YamlText.document("""
                kind: Subscription
                name: crm
                type: source
                extract: [{table: sales.orders, connection: db}, {table: people, connection: db, as: staff}]
                load: [{dataset: orders}, {dataset: staff, table: team}]
                """)));

        new Form(Subscription.class, read).forgetDerivedDefaults();

        assertThat(read.findValuesAsText("as")).containsExactly("staff");
        assertThat(read.path("load").findValuesAsText("table")).containsExactly("team");
        assertThat(read.has("testMode")).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'as' is required; add it               | “Dataset name” is required
            set 'ifMissing: skip' if that may be   | set “If missing: Skip” if that may be
            set 'testMode: false'                  | set “Test mode: No”
            or set format.quote to "" if not       | or set “File definition › Quote” to None if not
            add one, as in to: [{connection: files}], or remove 'publish' | add one, or remove “Publish”
            It has no column 'name' in 'rows'      | It has no column 'name' in 'rows'
            """)
    void aMessageNamesTheFormsLabels(String message, String worded) {
        assertThat(form.worded(new Problem("extract[0].as", "INVALID_VALUE", message))
                        .message())
                .isEqualTo(worded);
    }
}
