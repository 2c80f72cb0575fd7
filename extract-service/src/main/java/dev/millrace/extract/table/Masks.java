package dev.millrace.extract.table;

import dev.millrace.extract.database.Session;
import dev.millrace.extract.database.SourceColumn;
import dev.millrace.extract.database.SourceError;
import dev.millrace.extract.database.SourceTable;
import dev.millrace.extract.database.Tables;
import dev.millrace.model.datamodel.DataModel;
import dev.millrace.model.datamodel.ModelObject;
import dev.millrace.model.failure.Failure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the mask of a table among the data models of its connection. */
final class Masks {
    private final Session session;
    private final Tables tables;
    private final List<Masked> masked = new ArrayList<>();
    private final List<SourceTable> described = new ArrayList<>();

    private record Masked(DataModel model, String object, SourceTable table) {}

    Masks(Session session, Tables tables, List<DataModel> models) {
        this.session = session;
        this.tables = tables;
        for (DataModel model : models) {
            for (String object : model.objects().keySet()) {
                tables.find(model.tableOf(object)).ifPresent(described::add);
                if (model.masks(object)) {
                    masked.add(new Masked(model, object, requireFit(model, object)));
                }
            }
            Stream.ofNullable(model.reference())
                    .flatMap(name -> tables.find(name).stream())
                    .forEach(described::add);
        }
    }

    /** A mask that does not fit may be meant for any other table, so nothing is read until it is mended. */
    private SourceTable requireFit(DataModel model, String object) {
        SourceTable table = tables.find(model.tableOf(object))
                .orElseThrow(() -> unfit(model, object, "table '%s'".formatted(model.tableOf(object))));
        ModelObject fields = model.object(object);
        Stream.of(
                        Stream.of(fields.key()),
                        Stream.ofNullable(fields.optOut()).map(ModelObject.OptOut::column),
                        Stream.ofNullable(fields.owner()).map(ModelObject.Link::column))
                .flatMap(Function.identity())
                .filter(column -> table.find(column).isEmpty())
                .findFirst()
                .ifPresent(column -> {
                    throw unfit(model, object, "column '%s' in table '%s'".formatted(column, table.name()));
                });
        return table;
    }

    private Failure unfit(DataModel model, String object, String missing) {
        return new Failure(
                SourceError.OPT_OUTS_EXPOSED,
                "Data model '%s' masks its object '%s', but the login of connection '%s' finds no %s, so no extract there can be trusted; ask an admin to correct the object, whose 'table' is by default its name"
                        .formatted(model.name(), object, session.source().name(), missing));
    }

    boolean any() {
        return !masked.isEmpty();
    }

    /** The tables that the mask of this one reads. */
    List<SourceTable> readFor(SourceTable table) {
        return masked.stream()
                .filter(each -> each.table().equals(table))
                .flatMap(each -> each.model().withOwners(each.object()).stream().map(each.model()::tableOf))
                .map(tables::get)
                .toList();
    }

    Optional<Mask> of(SourceTable table) {
        return IntStream.range(0, masked.size())
                .filter(index -> masked.get(index).table().equals(table))
                .mapToObj(index -> mask(masked.get(index), "millrace_owner_" + index))
                .reduce(Mask::and);
    }

    /** Refuses a view or a partition that would show a masked table's rows in clear. What a model names is the admin's choice. */
    void requireNoWayAround(SourceTable table) {
        if (!any() || described.contains(table)) {
            return;
        }
        List<SourceTable> showing = session.dialect()
                .showingIn(session, table, masked.stream().map(Masked::table).toList());
        if (!showing.isEmpty()) {
            throw new Failure(
                    SourceError.OPT_OUTS_EXPOSED,
                    "'%1$s' may show opted-out records of table '%2$s' in clear; read '%2$s' itself, or ask an admin to add '%1$s' to the data model or to save this extract with maskOptOuts: false"
                            .formatted(table.name(), showing.get(0).name()));
        }
    }

    private Mask mask(Masked target, String alias) {
        DataModel model = target.model();
        Set<String> kept = new HashSet<>(model.object(target.object()).keptWhenMasked());
        model.withOwners(target.object()).stream()
                .flatMap(owner -> Stream.ofNullable(model.object(owner).optOut()))
                .forEach(optOut -> kept.addAll(optOut.keep()));
        Flag flag = flag(model, target.object(), alias);
        SourceTable table = target.table();
        return new Mask(
                flag.joins(),
                flag.condition(),
                table.columns().stream()
                        .filter(column ->
                                kept.stream().anyMatch(name -> table.find(name).equals(Optional.of(column))))
                        .toList(),
                column(model, target.object(), model.object(target.object()).key()));
    }

    private record Flag(String joins, String condition) {}

    /** A join, since IN would be planned once for each column, and row by row where the owners outgrow memory. */
    private Flag flag(DataModel model, String object, String alias) {
        List<String> conditions = new ArrayList<>();
        String joins = "";
        ModelObject.OptOut optOut = model.object(object).optOut();
        if (optOut != null) {
            conditions.add(isSet(column(model, object, optOut.column())));
        }
        ModelObject.Link owner = model.object(object).owner();
        if (owner != null && model.masks(owner.object())) {
            SourceTable owners = tables.get(model.tableOf(owner.object()));
            SourceColumn key =
                    column(model, owner.object(), model.object(owner.object()).key());
            Match match = Match.of(column(model, object, owner.column()), key, session.dialect());
            Flag above = flag(model, owner.object(), alias);
            String distinct = owners.primaryKey().equals(List.of(key.name())) ? "" : "DISTINCT ";
            joins = " LEFT JOIN (SELECT %s%s AS millrace_key FROM %s%s WHERE %s) %s ON %6$s.millrace_key = %s"
                    .formatted(
                            distinct,
                            match.right(),
                            owners.sql(),
                            above.joins(),
                            above.condition(),
                            alias,
                            match.left());
            conditions.add(alias + ".millrace_key IS NOT NULL");
            if (owners.hidesRows()) {
                // An owner that the login can't see may have opted out.
                joins += " LEFT JOIN (SELECT %s%s AS millrace_key FROM %s) %s_seen ON %4$s_seen.millrace_key = %s"
                        .formatted(distinct, match.right(), owners.sql(), alias, match.left());
                conditions.add("(%s IS NOT NULL AND %s_seen.millrace_key IS NULL)".formatted(match.left(), alias));
            }
        }
        return new Flag(joins, "(" + String.join(" OR ", conditions) + ")");
    }

    private String isSet(SourceColumn flag) {
        return switch (flag.kind()) {
            case BOOLEAN -> flag.sql();
            case NUMBER -> flag.sql() + " <> 0";
            case TEXT, DATE, LOCAL_TIME, INSTANT, OTHER ->
                "LOWER(TRIM(%s)) IN ('true', 't', 'yes', 'y', '1')"
                        .formatted(session.dialect().asText(flag.sql()));
        };
    }

    private SourceColumn column(DataModel model, String object, String column) {
        return tables.get(model.tableOf(object)).column(column, model.name() + ".objects." + object);
    }
}
