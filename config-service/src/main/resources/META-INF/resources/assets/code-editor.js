// Turns each <textarea data-code> into an Ace editor. The textarea stays the form's field.
ace.config.set("useStrictCSP", true);

const REMEMBERED = "sql-editor";

function namesCompleter(field) {
  const options = () => [...(document.getElementById(`${field.id}~list`)?.options ?? [])];
  return {
    getCompletions: (editor, session, position, prefix, done) => {
      const afterJob = /\bjob\.\w*$/i.test(session.getLine(position.row).slice(0, position.column));
      const names = options().map(({ value }) => value);
      const offered = afterJob ? names.filter((name) => name.startsWith("job.")).map((name) => name.slice("job.".length)) : names;
      done(null, offered.map((name) => ({ caption: name, value: identifier(name), score: 1000 })));
    },
  };
}

function identifier(name) {
  return /^(job\.)?[a-z_]\w*$/i.test(name) ? name : `"${name.replaceAll('"', '""')}"`;
}

function openEditor(field) {
  const host = document.createElement("div");
  field.after(host);
  field.hidden = true;
  if ("remembered" in field.dataset) field.value = sessionStorage.getItem(REMEMBERED) ?? "";
  const editor = ace.edit(host, {
    value: field.value,
    useWorker: false, // Before the mode, which would start one against the content policy.
    mode: `ace/mode/${field.dataset.code}`,
    theme: { cssClass: "ace-console" },
    placeholder: field.placeholder,
    readOnly: Boolean(field.closest(".parts:disabled")),
    minLines: 8,
    maxLines: 45,
    tabSize: 2,
    fontSize: 13,
    showPrintMargin: false,
    showFoldWidgets: false,
    enableBasicAutocompletion: [namesCompleter(field), ace.require("ace/ext/language_tools").keyWordCompleter],
  });
  // Tab leaves the editor, as it leaves every other field; Ctrl+[ and Ctrl+] indent.
  editor.commands.removeCommands(["indent", "outdent"]);
  const input = editor.textInput.getElement();
  input.id = `${field.id}~editor`;
  [...field.labels].forEach((label) => (label.htmlFor = input.id));
  editor.on("change", () => {
    field.value = editor.getValue();
    field.dispatchEvent(new Event("input", { bubbles: true }));
    editor.session.clearAnnotations();
    if ("remembered" in field.dataset) sessionStorage.setItem(REMEMBERED, field.value);
  });
  if (field.autofocus) editor.focus();
  field.editor = editor;
}

// Syntax errors start with "Line 3, column 14".
function markError(field) {
  const message = document.querySelector("[data-refusal]")?.textContent.trim() ?? "";
  const [, line, column] = message.match(/line (\d+), column (\d+)/i) ?? [];
  const aboutThisText = field.dataset.code === "sql" || message.includes(`line ${line}`);
  field.editor.session.setAnnotations(line && aboutThisText ? [{ row: line - 1, column: column - 1, text: message, type: "error" }] : []);
  if (line && aboutThisText) {
    field.editor.gotoLine(Number(line), column - 1);
    field.editor.focus();
  }
}

function openEditors() {
  document.querySelectorAll("textarea[data-code]").forEach((field) => field.editor || openEditor(field));
}

openEditors();
document.addEventListener("htmx:afterSwap", openEditors);
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.id !== "tables") setTimeout(() => document.querySelectorAll("textarea[data-code]").forEach(markError));
});

// The table browser.
on("click", "[data-insert]", (button, event) => {
  event.preventDefault();
  const { editor } = document.getElementById("sql");
  const name = identifier(button.dataset.insert);
  editor.insert("table" in button.dataset && !editor.getValue().trim() ? `SELECT * FROM ${name}` : name);
  button.closest("details").open = true;
  editor.focus();
});
on("input", "[data-filter-tables]", (box) => {
  for (const table of document.querySelectorAll("#tables details")) {
    table.hidden = ![...table.querySelectorAll("[data-insert]")].some(({ dataset }) => dataset.insert.toLowerCase().includes(box.value.toLowerCase()));
  }
});

// The file is fetched, so that a refusal does not take the page's place.
on("click", "[data-download]", async (button) => {
  const notices = document.getElementById("notices");
  button.disabled = true;
  notices.replaceChildren();
  delete document.body.dataset.trouble;
  try {
    const body = new URLSearchParams(new FormData(button.form));
    const reply = await fetch(button.dataset.download, { method: "POST", headers: { "HX-Request": "true" }, body });
    if (reply.headers.has("HX-Retarget")) {
      notices.innerHTML = await reply.text();
    } else if (reply.ok) {
      const href = URL.createObjectURL(await reply.blob());
      Object.assign(document.createElement("a"), { href, download: "result.xlsx" }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } else {
      document.body.dataset.trouble = `Millrace does not answer (HTTP ${reply.status}); try again`;
    }
  } catch {
    document.body.dataset.trouble = "The download broke off; try again";
  }
  button.disabled = false;
});
