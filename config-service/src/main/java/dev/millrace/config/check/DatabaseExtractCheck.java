package dev.millrace.config.check;

import dev.millrace.config.definition.DefinitionCheck;
import dev.millrace.config.definition.Review;
import dev.millrace.config.definition.SecondConnections;
import dev.millrace.model.connection.Connection;
import dev.millrace.model.connection.DatabaseConnection;
import dev.millrace.model.connection.MysqlConnection;
import dev.millrace.model.connection.ReportingConnection;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.definition.Definition;
import dev.millrace.model.extract.Delta;
import dev.millrace.model.extract.Extract;
import dev.millrace.model.extract.ModelExtract;
import dev.millrace.model.extract.ModelFit;
import dev.millrace.model.extract.TableExtract;
import dev.millrace.model.extract.TableJoin;
import dev.millrace.model.extract.TableOptions;
import dev.millrace.model.failure.Failure;
import dev.millrace.model.subscription.Subscription;
import dev.millrace.sql.Expression;
import dev.millrace.sql.SqlDialect;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Data models, and table and model extracts, name a database; a filter is one expression; an extract fits its model, and
 * takes no way around one.
 */
@Singleton
final class DatabaseExtractCheck implements DefinitionCheck {
    @Override
    public void check(Definition saved, Review review) {
        if (saved instanceof DataModel model) {
            ConnectionTypes.require(
                    model.connection(),
                    DatabaseConnection.class,
                    "a data model describes a postgres or mysql connection",
                    "",
                    review);
        } else if (saved instanceof Subscription subscription) {
            for (int index = 0; index < subscription.extract().size(); index++) {
                Extract extract = subscription.extract().get(index);
                String path = "extract[%s]".formatted(index);
                if (extract instanceof TableExtract table) {
                    checkTable(table, path + ".", review);
                } else if (extract instanceof ModelExtract records) {
                    review.require(DataModel.class, records.model(), path + ".model")
                            .ifPresent(model -> checkModel(records, model, path + ".", review));
                }
            }
        }
    }

    private static void checkTable(TableExtract table, String path, Review review) {
        if (!table.connection().equals(ReportingConnection.NAME)) {
            ConnectionTypes.require(
                    table.connection(),
                    DatabaseConnection.class,
                    "'table' reads from postgres, mysql or reporting",
                    path,
                    review);
        }
        if (table.enabled() && table.maskOptOuts()) {
            checkMasked(table.connection(), path + "connection", review);
        }
        checkFilters(table.options(), dialectOf(table.connection(), review), path, review);
    }

    private static void checkModel(ModelExtract records, DataModel model, String path, Review review) {
        ModelFit.problems(records, model)
                .forEach(problem -> review.error(path + problem.path(), problem.code(), problem.message()));
        if (records.enabled() && records.maskOptOuts()) {
            checkMasked(model.connection(), path + "model", review);
        }
        SqlDialect dialect = dialectOf(model.connection(), review);
        records.objects()
                .named()
                .forEach((object, options) -> checkFilters(options, dialect, path + "objects." + object + ".", review));
    }

    private static void checkMasked(String connection, String path, Review review) {
        SecondConnections.exposure(connection, review.definitions())
                .ifPresent(why -> review.error(path, "OPT_OUTS_EXPOSED", why));
    }

    private static SqlDialect dialectOf(String connection, Review review) {
        return review.find(Connection.class, connection)
                        .filter(MysqlConnection.class::isInstance)
                        .isPresent()
                ? SqlDialect.MYSQL
                : SqlDialect.POSTGRES;
    }

    private static void checkFilters(TableOptions options, SqlDialect dialect, String path, Review review) {
        checkFilter(options.filter(), dialect, path, review);
        checkJoins(options.joins(), dialect, path, review);
        Delta delta = options.delta();
        if (delta != null) {
            checkFilter(delta.filter(), dialect, path + "delta.", review);
        }
    }

    private static void checkJoins(List<TableJoin> joins, SqlDialect dialect, String path, Review review) {
        for (int index = 0; index < joins.size(); index++) {
            String join = path + "joins[%s].".formatted(index);
            checkFilter(joins.get(index).filter(), dialect, join, review);
            checkJoins(joins.get(index).joins(), dialect, join, review);
        }
    }

    private static void checkFilter(@Nullable String filter, SqlDialect dialect, String path, Review review) {
        if (filter != null) {
            try {
                Expression.parse(filter, dialect);
            } catch (Failure refused) {
                review.error(path + "filter", refused.code().name(), refused.getMessage());
            }
        }
    }
}
