// What a definition's form does by itself, without the server.
const isDirty = () => editorForm()?.elements.dirty.value === "true" || Boolean(document.querySelector("#guide #headers")?.value);
let leaving = false;

on("input", "#editor .parts", () => (editorForm().elements.dirty.value = "true"));

// What was said of an earlier state of the form must not seem to be about this one.
// It keeps its room until the next drawing, so that nothing moves under the pointer.
const dropNotices = () => document.querySelectorAll("#notices .notice, .alert[data-answer]").forEach((notice) => notice.classList.add("invisible"));
on("htmx:afterSwap", "#editor, #answer", () => document.querySelectorAll(".notice.invisible").forEach((notice) => notice.remove()));
on("htmx:beforeSend", "#editor, .workbench", dropNotices);
on("input", "#editor .parts, .workbench", (element, event) => {
  if (event.target.matches("[data-filter-tables], .ace_text-input")) return;
  dropNotices();
  document.querySelectorAll(".samples").forEach((rows) => rows.classList.add("outdated"));
});

document.addEventListener("keydown", (event) => {
  const button = (event.ctrlKey || event.metaKey) && document.querySelector(`[data-shortcut="${CSS.escape(event.key)}"]`);
  if (button) {
    event.preventDefault();
    button.click();
  }
});

// Unsaved changes.
on("htmx:confirm", "[data-leaves]", ({ dataset }, event) => {
  if (dataset.leaves && isDirty() && !confirm(dataset.leaves)) event.preventDefault();
});
on("htmx:beforeOnLoad", "#editor, [data-leaves]", (form, { detail }) => {
  leaving = detail.xhr.getResponseHeader("HX-Redirect") !== null;
});
addEventListener("beforeunload", (event) => isDirty() && !leaving && event.preventDefault());
// A browser may keep the page as it was left, in the middle of its save.
addEventListener("pageshow", (event) => event.persisted && leaving && location.reload());
on("click", "[data-flow]", (link) => (link.search = isDirty() ? "?unsaved=true" : ""));

// A menu of kinds starts its section afresh. It is asked about before anything else hears of the change.
window.addEventListener("input", (event) => {
  const menu = event.target;
  if (!menu.matches(".part-record > .part-body > [data-place$='~key'] > select")) return;
  const others = [...menu.closest(".part").querySelectorAll("input:not([type=hidden]), .chip input, select, textarea")];
  const filled = others.some((field) => field !== menu && (field.type === "checkbox" ? field.checked : field.value));
  if (filled && !confirm(`This discards what is entered under “${menu.closest(".part").ariaLabel}”. Go on?`)) {
    menu.selectedIndex = [...menu.options].findIndex((option) => option.defaultSelected);
    event.stopPropagation();
  }
}, true);

// Lists of plain values.
on("keydown", ".chips > input", (box, event) => {
  if (event.key === "Enter" && box.value && !event.ctrlKey && !event.metaKey) {
    const chip = box.parentElement.querySelector("template").content.firstElementChild.cloneNode(true);
    chip.querySelector("input").value = chip.querySelector("span").textContent = box.value;
    chip.querySelector("button").ariaLabel = `Remove ${box.value}`;
    box.before(chip);
    box.value = "";
  } else if (event.key === "Backspace" && !box.value) {
    [...box.parentElement.querySelectorAll("[data-drop-chip]")].pop()?.click();
  }
});
on("click", "[data-drop-chip]", (button) => {
  const box = button.closest(".chips").lastElementChild;
  button.parentElement.remove();
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
});

// Reordering.
let dragged;
const siblingsOf = (item) => [...item.parentElement.querySelectorAll(":scope > .part-item")];
const dropTarget = (event) => dragged?.isConnected && siblingsOf(dragged).find((item) => item.contains(event.target));

function move(item, index) {
  if (siblingsOf(item)[index] && siblingsOf(item)[index] !== item) redraw({ verb: "move", at: item.dataset.place, value: index });
}

on("keydown", ".handle", (handle, event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const item = handle.closest(".part-item");
  if (step) {
    event.preventDefault();
    move(item, siblingsOf(item).indexOf(item) + step);
  }
});
on("dragstart", ".handle", (handle, event) => {
  dragged = handle.closest(".part-item");
  event.dataTransfer.setData("application/x-millrace-item", dragged.dataset.place);
  event.dataTransfer.setDragImage(dragged, 20, 20);
});
document.addEventListener("dragover", (event) => {
  const target = dropTarget(event);
  if (target) {
    event.preventDefault();
    siblingsOf(dragged).forEach((item) => item.classList.toggle("drop-here", item === target));
  }
});
document.addEventListener("drop", (event) => {
  const target = dropTarget(event);
  if (target) {
    event.preventDefault();
    move(dragged, siblingsOf(dragged).indexOf(target));
  }
});
document.addEventListener("dragend", () => {
  document.querySelector(".drop-here")?.classList.remove("drop-here");
  dragged = undefined;
});
