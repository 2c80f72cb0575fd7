// The server draws a definition's form anew after each change of its shape, while the user may go on working. It keeps
// no state, so an answer that would wipe out newer work is dropped, and the same button is pressed again after a pause.
const editorForm = () => document.getElementById("editor");
const PAUSE_MILLIS = 150;

let awaited; // { button, sentFrom, outdated, timer } until the form has been drawn for that button
let resumeAt;

const isPlainRedraw = (button) => button.id === "redraw" && !button.value;
const controlsOf = (form) => [...form.querySelectorAll("input:not([type=hidden]), select, textarea, button")];
const isInUse = () => editorForm().querySelector(":is(button:active, label:active, input:active, select:open, .dropdown-menu.show)");

function redraw(edit) {
  if (awaited && !isPlainRedraw(awaited.button)) return;
  const button = document.getElementById("redraw");
  button.value = edit ? JSON.stringify(edit) : "";
  button.click();
}

function stopWaiting() {
  clearTimeout(awaited?.timer);
  awaited = undefined;
  editorForm()?.classList.remove("waiting");
}

function pressAgain() {
  awaited.outdated = false;
  awaited.timer = setTimeout(() => {
    if (awaited.outdated || isInUse()) return pressAgain();
    editorForm().classList.remove("waiting");
    awaited.button.click();
  }, PAUSE_MILLIS);
}

// The click or the key that left the field must first have its effect, and pressing a button would close an open menu.
function redrawAfter(field) {
  if (!field.isConnected) return;
  if (isInUse()) setTimeout(redrawAfter, PAUSE_MILLIS, field);
  else redraw();
}

on("change", "#editor [data-redraws]", (field) => setTimeout(redrawAfter, 0, field));
on("input", "#editor", () => awaited && (awaited.outdated = true));

// The places that other buttons name may be about to shift, so they wait for the one that was pressed.
on("click", "#editor.waiting button[name]:not(#redraw)", (button, event) => event.preventDefault());

on("htmx:beforeSend", "#editor", (form, { detail }) => {
  const button = detail.requestConfig.triggeringEvent.submitter;
  const sentFrom = awaited?.button === button ? awaited.sentFrom : document.activeElement;
  stopWaiting();
  awaited = { button, sentFrom };
  form.classList.toggle("waiting", !isPlainRedraw(button));
  // A save ends on another page, to which nothing typed now could be carried.
  form.elements.controls.disabled = button.name === "save";
});

on("htmx:beforeSwap", "#editor", (form, { detail }) => {
  if (detail.target !== form) return;
  if (awaited.outdated || (awaited.button.name !== "save" && isInUse())) {
    detail.shouldSwap = false;
    return pressAgain();
  }
  const field = document.activeElement;
  resumeAt = {
    id: field.id,
    position: controlsOf(form).indexOf(field),
    selection: [field.selectionStart, field.selectionEnd],
    cursor: field.closest(".ace_editor")?.env.editor.selection.toJSON(),
    movedOn: form.contains(field) && (field !== awaited.sentFrom || isPlainRedraw(awaited.button)),
    handle: field.matches(".handle"),
  };
  stopWaiting();
});

// The request has failed, and the form stays.
on("htmx:afterRequest", "#editor", (form, { detail }) => {
  const replaced = detail.requestConfig.triggeringEvent.submitter !== awaited?.button;
  if (!replaced && !awaited.timer && !detail.xhr.getResponseHeader("HX-Redirect")) {
    form.elements.controls.disabled = false;
    stopWaiting();
  }
});

// The keyboard stays where the user has put it. Otherwise it goes to what the button has led to.
on("htmx:afterSwap", "#editor", (form) => {
  const place = form.dataset.focus && form.querySelector(`[data-place="${CSS.escape(form.dataset.focus)}"]`);
  const result =
    form.querySelector("[aria-invalid]:not([hidden])") ??
    form.querySelector(".part.refused .handle") ??
    form.querySelector("[data-refusal], [data-answer]") ??
    (place ? place.querySelector(resumeAt.handle ? ".handle" : "input:not([type=hidden]), select, textarea, .btn-add") : null);
  if (result && !resumeAt.movedOn) return result.focus();
  const field = document.getElementById(resumeAt.id) ?? controlsOf(form)[resumeAt.position];
  field?.focus({ preventScroll: true });
  if (resumeAt.cursor) field?.closest(".ace_editor")?.env.editor.selection.fromJSON(resumeAt.cursor);
  else if (typeof field?.selectionStart === "number") field.setSelectionRange(...resumeAt.selection);
});
