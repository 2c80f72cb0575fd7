package dev.millrace.config.console.list;

import dev.millrace.api.CurrentCaller;
import dev.millrace.config.Control;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The favourites and saved views of whoever is signed in. A list is known by its path. */
@Singleton
public final class Preferences {
    private final CurrentCaller caller;

    Preferences(CurrentCaller caller) {
        this.caller = caller;
    }

    public Set<String> favourites(String list) {
        return new TreeSet<>(Control.call(() -> Control.select(
                String.class, "SELECT name FROM favourite WHERE owner = ?1 AND list = ?2", owner(), list)));
    }

    void setFavourite(String list, String name, boolean favourite) {
        change(
                favourite
                        ? "INSERT INTO favourite VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING"
                        : "DELETE FROM favourite WHERE owner = ?1 AND list = ?2 AND name = ?3",
                owner(),
                list,
                name);
    }

    List<Listing.View> views(String list) {
        return Control.call(() -> Control.select(
                Listing.View.class,
                "SELECT name, list || '?' || query FROM saved_view WHERE owner = ?1 AND list = ?2 ORDER BY name",
                owner(),
                list));
    }

    void saveView(String list, String name, String query) {
        change(
                "INSERT INTO saved_view VALUES (?1, ?2, ?3, ?4) ON CONFLICT (owner, list, name) DO UPDATE SET query = excluded.query",
                owner(),
                list,
                name,
                query);
    }

    void deleteView(String list, String name) {
        change("DELETE FROM saved_view WHERE owner = ?1 AND list = ?2 AND name = ?3", owner(), list, name);
    }

    private String owner() {
        return caller.get().name();
    }

    private static void change(String sql, Object... values) {
        Control.run(() -> Control.sql(sql, values).executeUpdate());
    }
}
