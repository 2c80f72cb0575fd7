package dev.millrace.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaEnumConstant;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.millrace.cli.stack.Service;
import dev.millrace.model.failure.ErrorCode;
import dev.millrace.model.job.Retries;
import dev.millrace.testing.Processes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = product();

    @ParameterizedTest
    @EnumSource
    void nothingOutsideAServiceDependsOnIt(Service service) {
        String own = "dev.millrace." + service + "..";
        assertThat(PRODUCT).anyMatch(type -> type.getName().startsWith("dev.millrace." + service + "."));

        noClasses()
                .that()
                .resideOutsideOfPackage(own)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(own)
                .check(PRODUCT);
    }

    @Test
    void onlyConfigServiceMapsTheControlDatabase() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.millrace.config..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("jakarta.persistence..", "org.hibernate..", "io.quarkus.hibernate..")
                .check(PRODUCT);
    }

    @Test
    void theModelDependsOnNoFrameworkAndNoOtherModule() {
        noClasses()
                .that()
                .resideInAPackage("dev.millrace.model..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("(io\\.quarkus|jakarta|dev\\.millrace\\.(?!model\\.)).*")
                .check(PRODUCT);
    }

    /** The codes belong to modules that the model can't name. */
    @Test
    void theAdviceOnRetriesNamesOnlyCodesThatExist() {
        assertThat(PRODUCT.stream()
                        .filter(type -> type.isEnum() && type.isAssignableTo(ErrorCode.class))
                        .flatMap(type -> type.getEnumConstants().stream())
                        .map(JavaEnumConstant::name))
                .containsAll(Retries.OF_THE_PLAN)
                .containsAll(Retries.OF_THE_DATA);
    }

    private static JavaClasses product() {
        try (Stream<Path> folders =
                Files.find(Processes.projectRoot(), 4, (path, attributes) -> path.endsWith("target/classes"))) {
            return new ClassFileImporter().importPaths(folders.toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
