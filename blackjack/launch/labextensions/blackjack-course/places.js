// Takes the reader to a place in a notebook, and keeps them there.

const TAKING_OVER = ["pointerdown", "keydown", "wheel"];
const STILL_FRAMES = 600; // A screen reader can move on without any of those events.
let holding;

// Call goThere now, and again whenever the cells move, until the reader takes over. Cells change
// height as they are drawn, for seconds on a slow machine, and that carries a place out of view.
export async function holdPlace(notebook, cell, goThere) {
  holding?.abort();
  const hold = (holding = new AbortController());
  const { signal } = hold;
  for (const type of TAKING_OVER) {
    addEventListener(type, () => hold.abort(), { capture: true, signal });
  }
  let before;
  for (let still = 0; still < STILL_FRAMES; still++) {
    if (signal.aborted || !notebook.isVisible || cell.isDisposed) break;
    // JupyterLab draws the lower cells when it has nothing else to do, or when it is asked.
    if (notebook.widgets.some((each) => each.isPlaceholder())) notebook.update();
    const { top, height } = notebook.viewportNode.getBoundingClientRect();
    const layout = `${Math.round(top + notebook.outerNode.scrollTop)} ${height}`;
    if (!cell.node.offsetParent) {
      scrollTo(notebook, cell, "start"); // It is not drawn yet.
    } else if (layout !== before) {
      goThere();
      [before, still] = [layout, 0];
    }
    await new Promise(requestAnimationFrame);
  }
  hold.abort();
}

// Bring a cell into view. JupyterLab calls it an error if another scroll takes over.
export function scrollTo(notebook, cell, alignment) {
  notebook.scrollToItem(notebook.widgets.indexOf(cell), alignment).catch(() => {});
}

// Make this the one selected cell, and give it the keyboard.
export function select(notebook, cell) {
  notebook.deselectAll();
  notebook.activeCellIndex = notebook.widgets.indexOf(cell);
  notebook.mode = "command";
  cell.node.focus({ preventScroll: true });
}

// Note the reader's cell, their cursor, and what is at the top of the window. The function that this
// returns puts all three back, after some cells have been replaced.
export function notePlace(notebook) {
  const { activeCell, activeCellIndex, outerNode } = notebook;
  const withId = (id) => notebook.widgets.find((cell) => cell.model.id === id);
  const depth = (cell) =>
    cell.node.getBoundingClientRect().top - outerNode.getBoundingClientRect().top;
  const isInView = (cell) => cell.node.offsetParent && depth(cell) + cell.node.offsetHeight > 0;
  const activeId = activeCell.model.id;
  const hadFocus = activeCell.node.contains(document.activeElement);
  const cursor = notebook.mode === "edit" ? activeCell.editor.getCursorPosition() : null;
  const topCell = notebook.widgets.find(isInView) ?? activeCell;
  const [topId, topDepth] = [topCell.model.id, depth(topCell)];

  return async () => {
    const cell = withId(activeId) ?? notebook.widgets[activeCellIndex] ?? notebook.widgets.at(-1);
    const top = withId(topId) ?? cell;
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
    holdPlace(notebook, top, () => (outerNode.scrollTop += depth(top) - topDepth));
    if (!hadFocus || cell === activeCell) return;
    await cell.ready;
    select(notebook, cell);
    if (!cursor) return;
    notebook.mode = "edit";
    const line = Math.min(cursor.line, cell.editor.lineCount - 1);
    const place = { line, column: Math.min(cursor.column, cell.editor.getLine(line).length) };
    cell.editor.setSelection({ start: place, end: place });
  };
}
