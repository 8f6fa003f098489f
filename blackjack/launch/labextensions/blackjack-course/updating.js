// Makes an open file show a newer version of itself. JupyterLab would draw every cell anew, and lose
// the reader's place. This changes only what differs, and all at once, so no key falls in a gap.
import { notePlace } from "./places.js";

// Replace the part between the common beginning and the common end, which keeps the cursor.
export function updateText(shared, text) {
  const [old, now] = [[...shared.getSource()], [...text]];
  let start = 0;
  while (start < old.length && old[start] === now[start]) start++;
  while (old.length > start && now.length > start && old.at(-1) === now.at(-1)) {
    old.pop();
    now.pop();
  }
  if (start === old.length && start === now.length) return;
  const from = old.slice(0, start).join("").length;
  shared.updateSource(from, old.join("").length, now.slice(start).join(""));
}

export const sourceOf = (cell) => [cell.source].flat().join("");

// All of a cell but its source, as text that can be compared. Each tab decides on trust for itself.
function allButSource({ source, metadata: { trusted, ...metadata }, ...rest }) {
  const byKey = ([one], [other]) => (one < other ? -1 : 1);
  const inOrder = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(byKey)) : value;
  return JSON.stringify({ metadata, ...rest }, inOrder);
}

export function updateNotebook(notebook, { cells, metadata }) {
  const shared = notebook.model.sharedModel;
  const goBack = notePlace(notebook);
  function remove(index) {
    // In edit mode, a text cell that took over the selection would open to its source.
    if (index === notebook.activeCellIndex) notebook.mode = "command";
    shared.deleteCell(index);
  }
  const wanted = new Set(cells.map(allButSource));
  for (let index = shared.cells.length - 1; index >= 0; index--) {
    if (!wanted.has(allButSource(shared.cells[index].toJSON()))) remove(index);
  }
  cells.forEach((cell, index) => {
    const place = shared.cells.findIndex((shown) => shown.getId() === cell.id);
    if (place === index) return updateText(shared.cells[index], sourceOf(cell));
    if (place > index) remove(place); // It was moved.
    shared.insertCell(index, cell);
  });
  shared.setMetadata(metadata);
  shared.clearUndoHistory(); // Otherwise Z would take back half of this.
  goBack();
}
