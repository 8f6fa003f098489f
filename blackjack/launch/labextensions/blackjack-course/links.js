// A link into a lesson shows its place, and selects the first code cell from there on, so that
// Shift+Enter runs that cell.
import { holdPlace, select } from "./places.js";

// The cell that "cell-id=ID" or "A-heading" names. JupyterLab finds a heading only once it has
// been drawn, so this looks in the cells' source.
function cellAt(notebook, name) {
  return notebook.widgets.find(({ model }) => {
    if (name === `cell-id=${model.id}`) return true;
    const headings = [...model.sharedModel.getSource().matchAll(/^#+ +(.*)/gm)];
    const names = headings.map(([, words]) => words.trim().replaceAll(" ", "-"));
    return model.type === "markdown" && names.includes(name);
  });
}

function goTo(notebook, place, name) {
  const onward = notebook.widgets.slice(notebook.widgets.indexOf(place));
  const toRun = onward.find(({ model }) => model.type === "code") ?? place;
  select(notebook, toRun);
  holdPlace(notebook, place, () => {
    select(notebook, toRun); // It can take the keyboard only once it is drawn.
    const id = CSS.escape(name); // A heading may be part of the way down its cell.
    const heading = place.node.querySelector(`[id="${id}"], [data-jupyter-id="${id}"]`);
    (heading ?? place.node).scrollIntoView();
  });
}

// JupyterLab follows a link from another file by calling the notebook's setFragment.
function followLinks(panel) {
  const notebook = panel.content;
  const jupyterLabsWay = notebook.setFragment.bind(notebook);
  notebook.setFragment = async (fragment) => {
    await panel.revealed;
    const name = decodeURIComponent(fragment.slice(1));
    const place = cellAt(notebook, name);
    return place ? goTo(notebook, place, name) : jupyterLabsWay(fragment);
  };
  notebook.node.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    if (!link?.hash || link.matches(".jp-InternalAnchorLink")) return; // That is a heading's own ¶.
    event.preventDefault();
    notebook.setFragment(link.hash);
  });
}

export function activate({ docRegistry }) {
  docRegistry.addWidgetExtension("Notebook", { createNew: followLinks });
}
