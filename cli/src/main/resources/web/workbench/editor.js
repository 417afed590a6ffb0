// The SQL editor, with errors, warnings and the chosen step marked in place.

import { change } from "./state.js";

const TYPING_PAUSE_MS = 250;
const { Range: Stretch } = window.ace.require("ace/range");

const editor = window.ace.edit("editor", {
  mode: "ace/mode/sql",
  wrap: true,
  tabSize: 2,
  newLineMode: "unix",
  showPrintMargin: false,
  showFoldWidgets: false,
  displayIndentGuides: false,

  highlightActiveLine: false,
  highlightGutterLine: false,
  // Tab passes over the editor; Enter goes in, and Escape comes out.
  enableKeyboardAccessibility: true,
});
editor.renderer.setScrollMargin(6, 6);
new ResizeObserver(() => editor.resize()).observe(editor.container);

const markers = { problems: [], step: [] };
let pause = null;

/** With null there is no script to edit. */
export function load(sql) {
  editor.session.setValue(sql ?? "");
  editor.setReadOnly(sql === null);
  editor.setOption("placeholder", sql === null ? "" : "Paste your SQL here");
  forgetTyping();
  showProblems([]);
  showStep(null);
}

/** The same, but the editor's own undo can bring the old text back. */
export function replace(sql) {
  if (sql !== editor.getValue()) editor.setValue(sql, -1);
  forgetTyping();
}

function forgetTyping() {
  clearTimeout(pause);
  pause = null;
}

/** Hands on what was typed without waiting for a pause. */
export function flush() {
  if (!pause) return;
  forgetTyping();
  change({ sql: editor.getValue() });
}

function stretchOf({ start, end }) {
  const text = editor.session.getDocument();
  // An error at the very end marks the last character, since an empty mark would not show.
  const from = Math.min(Number(start), editor.getValue().trimEnd().length - 1);
  return Stretch.fromPoints(
    text.indexToPosition(Math.max(0, from)),
    text.indexToPosition(Math.max(from + 1, Number(end))),
  );
}

function mark(group, marks) {
  for (const marker of markers[group]) editor.session.removeMarker(marker);
  markers[group] = marks.map((one) =>
    editor.session.addMarker(stretchOf(one), `mark ${one.kind}`, "text"),
  );
}

/** Each mark has a kind (error or warning), a message, and offsets into the script. */
export function showProblems(marks) {
  mark("problems", marks);
  editor.session.setAnnotations(
    marks.map((one) => ({ row: stretchOf(one).start.row, text: one.message, type: one.kind })),
  );
}

/** Marks where a step's card says that it stands in the script. */
export function showStep(card) {
  const marks = card?.dataset.start ? [{ ...card.dataset, kind: "step" }] : [];
  mark("step", marks);
  const row = marks.length > 0 ? stretchOf(marks[0]).start.row : -1;
  if (row >= 0 && !editor.isFocused() && !editor.isRowFullyVisible(row)) {
    editor.scrollToLine(row, true, false);
  }
}

editor.session.on("change", () => {
  clearTimeout(pause);
  pause = setTimeout(flush, TYPING_PAUSE_MS);
});
editor.on("blur", flush);
