// The command behind the toolbar's Run to here, which a setting puts there.
// JupyterLab's own commands clear every result before they start, so one cell that fails would cost
// the verdicts below it, and say nothing where the reader is looking. This runs one cell at a time.
import { dismiss, warn } from "./notices.js";
import { holdPlace, scrollTo, select } from "./places.js";

const running = new WeakSet(); // The notebooks that are on their way down.
let app, CodeCell, warning;

async function startKernelIfNeeded(session) {
  await session.ready;
  await app.serviceManager.sessions.refreshRunning(); // Binder stops an idle kernel unannounced.
  if (session.hasNoKernel) await session.startKernel();
  if (session.hasNoKernel) throw new Error("No kernel could be started.");
}

// Run the code cells in turn. Give the first that is cut short, or fails without being meant to.
async function firstToFail(cells, session) {
  for (const cell of cells) {
    if (cell.isDisposed || cell.model.type !== "code") continue;
    if (session.hasNoKernel) return cell;
    let reply;
    try {
      reply = await CodeCell.execute(cell, session);
    } catch {
      return cell; // A restart is how an endless loop is ended in the browser edition.
    }
    const isMeantToFail = cell.model.getMetadata("tags")?.includes("raises-exception");
    if (reply && reply.content.status !== "ok" && !isMeantToFail) return cell;
  }
  return null;
}

async function runToHere({ content: notebook, sessionContext: session }) {
  const here = notebook.activeCell;
  const cells = notebook.widgets.slice(0, notebook.activeCellIndex + 1);
  select(notebook, here);
  await startKernelIfNeeded(session);
  const failed = await firstToFail(cells, session);
  if (notebook.isDisposed || failed?.isDisposed) return;
  if (failed && failed !== here) {
    const advice = "Mend it if need be, click where you were, and press Run to here again.";
    warning = warn(app, `The run stopped at a cell that failed or was cut short. ${advice}`);
  }
  // Results above may have changed height. A reader who has moved on or is typing is left alone.
  if (notebook.isVisible && notebook.activeCell === here && notebook.mode === "command") {
    const cell = failed ?? here;
    select(notebook, cell);
    if (failed) holdPlace(notebook, cell, () => cell.node.scrollIntoView({ block: "nearest" }));
    else scrollTo(notebook, cell, "auto");
  }
}

async function press(panel) {
  if (running.has(panel)) return;
  running.add(panel);
  dismiss(app, warning);
  const progress = app.commands.execute("apputils:notify", {
    message: "Running the cells down to here…",
    type: "in-progress",
    options: { autoClose: false },
  });
  try {
    await runToHere(panel);
  } catch (error) {
    console.warn(error);
    warning = warn(app, "No cell was run, as no kernel could be reached. Has JupyterLab stopped?");
  } finally {
    running.delete(panel);
    dismiss(app, progress);
  }
}

// A cell that is run in the moment before its notebook has a kernel would be skipped in silence.
function holdEarlyRuns({ commands, shell }) {
  const execute = commands.execute.bind(commands);
  commands.execute = (id, args) => {
    const session = shell.currentWidget?.sessionContext;
    const early = /^(notebook|runmenu):run/.test(id) && session && !session.isReady;
    return early ? session.ready.then(() => execute(id, args)) : execute(id, args);
  };
}

// Name the button when a cell lacks a name, and its kernel has run fewer cells than stand above it.
function adviseOnNameErrors() {
  const execute = CodeCell.execute;
  const hasCode = ({ model }) => model?.type === "code" && model.sharedModel.getSource().trim();
  CodeCell.execute = async (cell, ...others) => {
    const reply = await execute(cell, ...others);
    if (!reply?.content.ename?.includes("NameError")) return reply; // Pyodide adds "<class".
    const cells = cell.parent?.widgets ?? [];
    const above = cells.slice(0, cells.indexOf(cell)).filter(hasCode);
    if (reply.content.execution_count <= above.length) {
      dismiss(app, warning);
      const advice = "Click the cell with the NameError, and press Run to here in the toolbar.";
      warning = warn(app, `Some cells above have not been run in this sitting. ${advice}`);
    }
    return reply;
  };
}

export function activate(lab, cellClass) {
  [app, CodeCell] = [lab, cellClass];
  holdEarlyRuns(app);
  adviseOnNameErrors();
  app.commands.addCommand("blackjack:run-to-here", {
    label: "Run to here",
    caption: "Run to here: run every cell from the top down to the selected one",
    execute: () => press(app.shell.currentWidget),
  });
}
